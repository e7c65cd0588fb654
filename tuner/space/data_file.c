#include "tuner/space/data_file.h"

#include "tuner/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_HEADER = 1 << 20 };

static const char magic[] = {'\x93', 'N', 'U', 'M', 'P', 'Y'};

/* What follows a key of the header's dictionary, or "". */
static const char *entry_of(const char *header, const char *key) {
    for (const char *at = header; (at = strstr(at, key)); at++) {
        const char *after = at + strlen(key);
        if (at == header || !strchr("'\"", at[-1]) || *after != at[-1])
            continue;
        after += 1 + strspn(after + 1, " ");
        if (*after == ':')
            return after + 1 + strspn(after + 1, " ");
    }
    return "";
}

/* The product of the dimensions, and how many of them exceed 1. */
static bool read_shape(const char *text, size_t *items, int *extended) {
    if (*text++ != '(')
        return false;
    for (*items = 1; text += strspn(text, " ,L"), *text != ')';) {
        char *end = NULL;
        size_t extent = strtoull(text, &end, 10);
        if (!isdigit((unsigned char)*text) || __builtin_mul_overflow(*items, extent, items))
            return false;
        *extended += extent > 1;
        text = end;
    }
    return true;
}

/* A type that NumPy lacks can be saved as records, as bytes, or as any numbers that make it up. */
static bool suits(const struct type *type, char kind, size_t size) {
    bool is_foreign = !type->spellings || type->size == 16 || type->name[0] == 'B';
    return is_foreign || (kind == tolower((unsigned char)type->name[0]) && size == (size_t)type->size);
}

static bool check_header(const char *header, size_t data_bytes, const struct type *type,
                         struct error *error) {
    const char *descr = entry_of(header, "descr");
    size_t items = 0;
    size_t bytes = 0;
    int extended = 0;
    bool is_record = *descr == '[';
    if (!read_shape(entry_of(header, "shape"), &items, &extended) || (!is_record && strlen(descr) < 4))
        return FAIL(error, EXIT_BAD_INPUT, "its header names no type or shape");
    int length = is_record ? 0 : (int)strcspn(descr + 1, "'\"");
    size_t size = is_record ? data_bytes / (items ? items : 1) : strtoull(descr + 3, NULL, 10);
    if (starts_with(entry_of(header, "fortran_order"), "True") && extended > 1)
        return FAIL(error, EXIT_BAD_INPUT, "it is in Fortran order; save numpy.ascontiguousarray() of it");
    if (is_record ? strstr(descr, "'>") != NULL : descr[1] == '>' && size > 1)
        return FAIL(error, EXIT_BAD_INPUT, "it is big-endian; save it in this machine's byte order");
    if (is_record ? strstr(descr, "|O") != NULL : !strchr("biufcV", descr[2]))
        return FAIL(error, EXIT_BAD_INPUT, "it holds objects or text, not numbers");
    if (type && !suits(type, is_record ? 'V' : descr[2], size))
        return FAIL(
            error, EXIT_BAD_INPUT,
            "it holds items of NumPy's type '%.*s', not %s; convert it with astype(), or change --type",
            length > 16 ? 16 : length, descr + 1, type->name);
    return (!__builtin_mul_overflow(items, size, &bytes) && bytes == data_bytes) ||
           FAIL(error, EXIT_BAD_INPUT,
                "its header promises %zu items, but %zu bytes follow; is it cut short?", items, data_bytes);
}

bool npy_locate_items(const char *bytes, size_t length, const struct type *type, size_t *start,
                      struct error *error) {
    if (length < 12 || memcmp(bytes, magic, sizeof magic) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "it is no .npy file");
    if (bytes[6] < 1 || bytes[6] > 3)
        return FAIL(error, EXIT_BAD_INPUT, "it is of .npy version %d, and cubtune reads 1 to 3", bytes[6]);
    size_t width = bytes[6] == 1 ? 2 : 4;
    size_t header_bytes = 0;
    for (size_t i = 0; i < width; i++)
        header_bytes |= (size_t)(unsigned char)bytes[8 + i] << (8 * i);
    *start = 8 + width + header_bytes;
    if (header_bytes > LONGEST_HEADER || *start > length)
        return FAIL(error, EXIT_BAD_INPUT, "its header is cut short, or longer than 1 MB");
    char *header = xformat("%.*s", (int)header_bytes, bytes + 8 + width);
    bool ok = check_header(header, length - *start, type, error);
    free(header);
    return ok;
}

static bool map(struct data_file *file, const char *path, struct error *error) {
    struct stat facts;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return FAIL(error, EXIT_BAD_INPUT, "%s", strerror(errno));
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0) {
        error_set(error, EXIT_BAD_INPUT, "it is empty, or not a plain file");
    } else {
        void *mapping = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (mapping == MAP_FAILED)
            error_set(error, EXIT_ENVIRONMENT, "%s", strerror(errno));
        else
            *file = (struct data_file){mapping, (size_t)facts.st_size, mapping, (size_t)facts.st_size};
    }
    close(descriptor);
    return file->mapping != NULL;
}

static bool locate_items(struct data_file *file, const char *path, const struct type *type,
                         struct error *error) {
    const char *dot = strrchr(path, '.');
    size_t start = 0;
    if (dot && (strcasecmp(dot, ".npz") == 0 || strcasecmp(dot, ".csv") == 0 || strcasecmp(dot, ".txt") == 0))
        return FAIL(error, EXIT_BAD_INPUT,
                    "data must be one array, saved with numpy.save() or as raw binary");
    bool is_npy = (dot && strcasecmp(dot, ".npy") == 0) ||
                  (file->bytes >= sizeof magic && memcmp(file->items, magic, sizeof magic) == 0);
    if (is_npy && !npy_locate_items(file->items, file->bytes, type, &start, error))
        return false;
    file->items += start;
    file->bytes -= start;
    return !type || (file->bytes && file->bytes % (size_t)type->size == 0) ||
           FAIL(error, EXIT_BAD_INPUT, "its %zu bytes are not one or more items of %s, which have %d each",
                file->bytes, type->name, type->size);
}

bool data_file_open(struct data_file *file, const char *path, const struct type *type, struct error *error) {
    *file = (struct data_file){0};
    return (map(file, path, error) && locate_items(file, path, type, error)) || FAIL_AT(error, "%s", path);
}

void data_file_close(struct data_file *file) {
    if (file->mapping)
        munmap(file->mapping, file->mapping_bytes);
    *file = (struct data_file){0};
}
