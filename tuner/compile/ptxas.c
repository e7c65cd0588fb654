#include "tuner/compile/ptxas.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void read_number_before(const char *line, const char *unit, int64_t *value) {
    const char *at = strstr(line, unit);
    if (!at)
        return;
    while (at > line && isdigit((unsigned char)at[-1]))
        at--;
    *value += strtoll(at, NULL, 10);
}

void kernels_from_log(struct kernels *kernels, const char *log, const char *part) {
    static const char opening[] = "Compiling entry function '";
    struct strings lines = {0};
    static const char timing[] = "Compile time = ";
    struct kernel *current = NULL;
    strings_split(&lines, log, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *name = strstr(line, opening);
        if (name && strstr(name, part)) {
            current = APPEND(kernels->items, kernels->count);
            name += strlen(opening);
            current->name = xformat("%.*s", (int)strcspn(name, "'"), name);
        } else if (name) {
            current = NULL;
        } else if (current) {
            read_number_before(line, " registers", &current->resources.registers);
            read_number_before(line, " bytes smem", &current->resources.shared_bytes);
            read_number_before(line, " bytes spill stores", &current->resources.spill_bytes);
            if (strstr(line, timing))
                current->seconds = 1e-3 * strtod(strstr(line, timing) + strlen(timing), NULL);
        }
    }
    strings_free(&lines);
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

struct resources kernels_peak(const struct kernels *kernels) {
    struct resources peak = {0};
    for (size_t i = 0; i < kernels->count; i++) {
        const struct resources *used = &kernels->items[i].resources;
        peak = (struct resources){larger(peak.registers, used->registers),
                                  larger(peak.shared_bytes, used->shared_bytes),
                                  larger(peak.spill_bytes, used->spill_bytes)};
    }
    return peak;
}

bool kernels_demangle(const struct kernels *kernels, struct strings *names) {
    struct strings arguments = {0};
    strings_split(&arguments, "c++filt --no-params --no-recurse-limit", " ");
    for (size_t i = 0; i < kernels->count; i++)
        strings_add(&arguments, kernels->items[i].name);
    char *output = process_output(&arguments);
    if (output)
        strings_split(names, output, "\n");
    free(output);
    strings_free(&arguments);
    return names->count == kernels->count;
}

char *kernel_plain_name(const char *demangled) {
    const char *end = demangled + strcspn(demangled, "<");
    const char *start = end;
    while (start > demangled && start[-1] != ':')
        start--;
    return xformat("%.*s", (int)(end - start), start);
}

void kernels_free(struct kernels *kernels) {
    for (size_t i = 0; i < kernels->count; i++)
        free(kernels->items[i].name);
    free(kernels->items);
    *kernels = (struct kernels){0};
}

double assembly_seconds(const char *log, const char *part) {
    struct kernels kernels = {0};
    double seconds = 0;
    kernels_from_log(&kernels, log, part);
    for (size_t i = 0; i < kernels.count; i++)
        seconds += kernels.items[i].seconds;
    kernels_free(&kernels);
    return seconds;
}

char *first_error(const char *log) {
    static const char *const markers[] = {"error:", "error   :", "error #", "fatal", "error"};
    const char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(markers) && !found; i++)
        found = strstr(log, markers[i]);
    if (!found)
        return NULL;
    size_t length = strcspn(found, "\n");
    /* ptxas puts a kernel's whole mangled name before the cause. */
    const char *cause = length > 200 ? memrchr(found, '\'', length) : NULL;
    if (cause && strstr(found, "Entry function"))
        return xformat("error: a kernel%.*s", (int)strcspn(cause + 1, "\n"), cause + 1);
    return xformat("%.*s", length > 200 ? 200 : (int)length, found);
}
