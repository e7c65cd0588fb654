#include "tuner/space/data_file.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_HEADER = 1 << 20, TEXT_SAMPLE = 4096 };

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

/* NumPy lacks bfloat16 and 128-bit integers, which are saved as bytes or as whole numbers that make them up.
 * A type of the user's own may be made of any numbers. */
static bool suits(const struct type *type, char kind, size_t size) {
    if (!type->spellings)
        return true;
    if (type->size == 16 || type->name[0] == 'B')
        return strchr("uiV", kind) && size <= (size_t)type->size &&
               (size == (size_t)type->size || size == 1 || size == 8);
    return kind == tolower((unsigned char)type->name[0]) && size == (size_t)type->size;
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

/* Any bytes can be items of one byte, so for those only text that lists numbers counts. */
static bool is_text(const struct data_file *file, const struct type *type) {
    size_t length = file->bytes < TEXT_SAMPLE ? file->bytes : TEXT_SAMPLE;
    const size_t mark = length >= 3 && memcmp(file->items, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    bool has_separator = false;
    bool has_word = false;
    for (size_t i = mark; i < length; i++) {
        unsigned char c = (unsigned char)file->items[i];
        if ((!isprint(c) && !isspace(c)) ||
            (type->size == 1 && !isspace(c) && !strchr("0123456789+-.,;eE[]", c)))
            return false;
        has_separator |= isspace(c) || c == ',';
        has_word |= isalnum(c) != 0;
    }
    return has_separator && has_word;
}

/* What the file is, if it is not raw items. Null otherwise. */
static const char *other_format(const struct data_file *file, const char *extension,
                                const struct type *type) {
    static const char *const texts[] = {"csv", "tsv", "txt", "json", "jsonl"};
    static const char *const starts[][2] = {{"\x1f\x8b\x08", "compressed with gzip"},
                                            {"\xfd\x37zXZ", "compressed with xz"},
                                            {"\x28\xb5\x2f\xfd", "compressed with zstd"},
                                            {"BZh9", "compressed with bzip2"},
                                            {"PK\x03\x04", "a zip or .npz archive"},
                                            {"PAR1", "a Parquet file"},
                                            {"ARROW1", "an Arrow file"},
                                            {"\x89HDF", "an HDF5 file"},
                                            {"SQLite format 3", "a database"}};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (file->bytes >= strlen(starts[i][0]) &&
            memcmp(file->items, starts[i][0], strlen(starts[i][0])) == 0)
            return starts[i][1];
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (strcasecmp(extension, texts[i]) == 0)
            return "text";
    if (strcasecmp(extension, "npz") == 0)
        return "a zip or .npz archive";
    return is_text(file, type) ? "text" : NULL;
}

static bool locate_items(struct data_file *file, const char *path, const struct type *type,
                         struct error *error) {
    const char *extension = path_extension(path);
    size_t start = 0;
    bool is_npy = strcasecmp(extension, "npy") == 0 ||
                  (file->bytes >= sizeof magic && memcmp(file->items, magic, sizeof magic) == 0);
    const char *format =
        type && !is_npy && strcasecmp(extension, "raw") != 0 ? other_format(file, extension, type) : NULL;
    if (format)
        return FAIL(error, EXIT_BAD_INPUT,
                    "it is %s; data must be one array, saved with numpy.save() or as raw binary. If these "
                    "bytes are the items, end the name in .raw",
                    format);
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

/* Of IEEE 754's binary formats, and bfloat16. */
static long double float_value(uint64_t bits, const struct type *type) {
    int width = 8 * type->size;
    int digits = __builtin_ctzll((uint64_t)type->max) - 1; /* After the point. */
    int top = (1 << (width - 1 - digits)) - 1;
    int exponent = (int)(bits >> digits) & top;
    uint64_t fraction = bits & ((UINT64_C(1) << digits) - 1);
    double value = exponent == top ? (fraction ? NAN : INFINITY)
                                   : ldexp((double)(fraction | (uint64_t)(exponent > 0) << digits),
                                           (exponent ? exponent : 1) - top / 2 - digits);
    return bits >> (width - 1) ? -value : value;
}

static long double item_value(const char *item, const struct type *type) {
    uint64_t bits = 0;
    memcpy(&bits, item, (size_t)type->size);
    if (type->is_float)
        return float_value(bits, type);
    bool is_negative = type->name[0] == 'I' && bits >> (8 * type->size - 1);
    return is_negative ? (long double)bits - ldexpl(1, 8 * type->size) : (long double)bits;
}

char *data_file_describe(const struct data_file *file, const struct type *type) {
    size_t count = file->bytes / (size_t)type->size;
    bool has_order = type->spellings && type->size <= 8 && type->name[0] != 'C';
    long double lowest = INFINITY;
    long double highest = -INFINITY;
    size_t nans = 0;
    struct text text = {0};
    for (size_t i = 0; has_order && i < count; i++) {
        long double value = item_value(file->items + i * (size_t)type->size, type);
        nans += isnan(value) != 0;
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
    }
    text_addf(&text, "%zu item%s of %.*s", count, count == 1 ? "" : "s", (int)strcspn(type->name, "/"),
              type->name);
    if (lowest <= highest)
        text_addf(&text, type->is_float ? ", from %Lg to %Lg" : ", from %.0Lf to %.0Lf", lowest, highest);
    if (nans == count)
        text_add(&text, "; warning: all are NaN");
    else if (nans)
        text_addf(&text, "; warning: %zu %s NaN", nans, nans == 1 ? "is" : "are");
    return text_take(&text);
}

void data_file_close(struct data_file *file) {
    if (file->mapping)
        munmap(file->mapping, file->mapping_bytes);
    *file = (struct data_file){0};
}
