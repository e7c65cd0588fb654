#include "tuner/compile/cubin.h"

#include "tuner/base/hash.h"
#include "tuner/compile/ptxas.h"

#include <elf.h>
#include <string.h>

static bool read_section(const char *bytes, size_t length, const Elf64_Ehdr *file, size_t index,
                         Elf64_Shdr *section) {
    if (file->e_shoff > length || (length - file->e_shoff) / sizeof *section <= index)
        return false;
    memcpy(section, bytes + file->e_shoff + index * sizeof *section, sizeof *section);
    return section->sh_type == SHT_NOBITS ||
           (section->sh_offset <= length && section->sh_size <= length - section->sh_offset);
}

/* Constant bank 4 only lists the addresses of variables. */
static bool matters(const char *name) {
    return starts_with(name, ".text.") || starts_with(name, ".nv.shared.") ||
           (starts_with(name, ".nv.constant") && !starts_with(name, ".nv.constant4"));
}

/* Leaves out the selector, with the length that precedes it in a mangled name. */
static uint64_t hash_name(const char *name, const char *selector) {
    const char *at = strstr(name, selector);
    if (!at || at < name + 2)
        return hash_number(name, strlen(name));
    const char *rest = at + strlen(selector);
    return 3 * hash_number(name, (size_t)(at - 2 - name)) + hash_number(rest, strlen(rest));
}

/* With no selector, only the contents of constant data count. Zero if nothing else would, and there is no
 * code. */
static uint64_t digest_of(const char *bytes, size_t length, const char *selector) {
    Elf64_Ehdr file;
    Elf64_Shdr names;
    Elf64_Shdr section;
    uint64_t digest = 0;
    bool has_code = !selector;
    if (length < sizeof file || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return 0;
    memcpy(&file, bytes, sizeof file);
    if (file.e_machine != EM_CUDA || !read_section(bytes, length, &file, file.e_shstrndx, &names) ||
        names.sh_type != SHT_STRTAB || !names.sh_size || bytes[names.sh_offset + names.sh_size - 1])
        return 0;
    for (size_t i = 0; i < file.e_shnum; i++) {
        if (!read_section(bytes, length, &file, i, &section) || section.sh_name >= names.sh_size)
            return 0;
        const char *name = bytes + names.sh_offset + section.sh_name;
        if (selector ? !matters(name) || (strstr(name, CANDIDATE_SELECTOR) && !strstr(name, selector))
                     : !starts_with(name, ".nv.constant2") && !starts_with(name, ".nv.constant3"))
            continue;
        has_code |= starts_with(name, ".text.");
        const uint64_t parts[] = {
            selector ? hash_name(name, selector) : 0, section.sh_size,
            section.sh_type == SHT_NOBITS ? 0 : hash_number(bytes + section.sh_offset, section.sh_size)};
        digest += hash_number(parts, sizeof parts); /* The order of the sections makes no difference. */
    }
    return has_code ? digest : 0;
}

uint64_t cubin_constants_digest(const char *bytes, size_t length) {
    return digest_of(bytes, length, NULL);
}

int64_t cubin_digest(const char *bytes, size_t length, const char *selector) {
    uint64_t digest = 0;
    for (const char *at = bytes; (at = memmem(at, length - (size_t)(at - bytes), ELFMAG, SELFMAG)); at++)
        digest += digest_of(at, length - (size_t)(at - bytes), selector);
    return (int64_t)(digest >> 1U);
}
