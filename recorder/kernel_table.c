#include "kernel_table.h"

#include "driver.h"
#include "trace_file.h"

#include <limits.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PERMITS = 512 };

static struct permit {
    char mangled[128]; /* "16DeviceScanKernelI" */
    size_t parameter_count;
    size_t index;
} permits[MAX_PERMITS];
static size_t permit_count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *kernels;
static unsigned kernel_count;

bool kernel_table_open(const char *folder) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/arguments", folder);
    FILE *file = fopen(line, "re");
    if (!file)
        return false;
    while (permit_count < MAX_PERMITS && fgets(line, sizeof line, file)) {
        struct permit *permit = &permits[permit_count++];
        int length = (int)strcspn(line, " ");
        char *rest = line + length;
        snprintf(permit->mangled, sizeof permit->mangled, "%d%.*sI", length, length, line);
        permit->parameter_count = strtoul(rest, &rest, 10);
        permit->index = strtoul(rest, NULL, 10);
    }
    fclose(file);
    return true;
}

static void describe(struct kernel *kernel, void *function) {
    size_t size = 0;
    /* A kernel of the program's own may have one of CUB's names, and CUB only among its template arguments.
     */
    const char *scope = strstr(kernel->name, "3cub");
    while (driver_parameter_size(function, kernel->parameter_count, &size))
        kernel->parameter_count++;
    for (const struct permit *permit = permits; permit < permits + permit_count; permit++)
        if (permit->parameter_count == kernel->parameter_count && strstr(scope, permit->mangled) &&
            kernel->argument_count < MAX_ARGUMENTS && driver_parameter_size(function, permit->index, &size))
            kernel->arguments[kernel->argument_count++] =
                (struct argument){permit->index, size < sizeof(uint64_t) ? size : sizeof(uint64_t)};
    kernel->is_described = true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const struct kernel *)a)->name, ((const struct kernel *)b)->name);
}

static struct kernel *add_kernel(const char *name) {
    struct kernel *kernel = calloc(1, sizeof *kernel + strlen(name) + 1);
    if (!kernel)
        return NULL;
    kernel->name = memcpy(kernel + 1, name, strlen(name) + 1);
    if (!tsearch(kernel, &kernels, compare_names)) {
        free(kernel);
        return NULL;
    }
    kernel->id = ++kernel_count;
    trace_line("kernel %u %.*s", kernel->id, (int)strcspn(name, "\n"), name);
    return kernel;
}

const struct kernel *kernel_table_find(const char *name, void *function) {
    if (!name || !strstr(name, "3cub"))
        return NULL;
    pthread_mutex_lock(&lock);
    struct kernel **found = tfind(&(struct kernel){.name = name}, &kernels, compare_names);
    struct kernel *kernel = found ? *found : add_kernel(name);
    if (!kernel)
        trace_line("problem there was no memory for a kernel's name");
    else if (function && !kernel->is_described)
        describe(kernel, function);
    pthread_mutex_unlock(&lock);
    return kernel;
}
