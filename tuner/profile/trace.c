#include "tuner/profile/trace.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/profile/grouping.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRACE_FORMAT = 1, LAUNCH_NUMBERS = 7, MOST_NUMBERS = LAUNCH_NUMBERS + 2 * MAX_READ_ARGUMENTS };

struct trace_reader {
    struct totals totals;
    struct kernel **kernels; /* Of all processes, each name once. */
    size_t kernel_count;
    json_t *kernel_positions; /* Among those, by mangled name. */
    json_t *gpus;             /* Each model once. */
    /* The rest is of the process that is being read. */
    bool is_in_process;
    bool has_ended;
    struct number_map kernel_ids;
    struct number_map gpu_ids;
    struct grouping grouping;
};

struct line {
    uint64_t numbers[MOST_NUMBERS];
    size_t count;
    const char *text; /* What follows them. */
};

static void finish_process(struct trace_reader *reader) {
    if (reader->is_in_process && !reader->has_ended)
        totals_warn(
            &reader->totals,
            xstrdup("a process ended abruptly or still runs, so the times of its last calls may be missing"));
    grouping_finish(&reader->grouping);
    while (map_take_any(&reader->kernel_ids) || map_take_any(&reader->gpu_ids))
        continue;
    reader->is_in_process = reader->has_ended = false;
}

static bool read_start(struct trace_reader *reader, const struct line *line, struct error *error) {
    finish_process(reader);
    reader->is_in_process = true;
    return line->numbers[0] == TRACE_FORMAT ||
           FAIL(error, EXIT_BAD_INPUT, "this cubtune reads traces of format %d only", TRACE_FORMAT);
}

static bool read_gpu(struct trace_reader *reader, const struct line *line, struct error *error) {
    if (line->numbers[1] > 9999)
        return FAIL(error, EXIT_BAD_INPUT, "that is no architecture");
    json_t *gpu = json_pack("{s:o, s:i}", "gpu", json_text(line->text), "arch", (int)line->numbers[1]);
    size_t at = 0;
    while (at < json_array_size(reader->gpus) && !json_equal(json_array_get(reader->gpus, at), gpu))
        at++;
    if (at == json_array_size(reader->gpus))
        json_array_append(reader->gpus, gpu);
    json_decref(gpu);
    map_swap(&reader->gpu_ids, line->numbers[0], 0, json_array_get(reader->gpus, at));
    return true;
}

static bool read_kernel(struct trace_reader *reader, const struct line *line, struct error *error) {
    if (!*line->text)
        return FAIL(error, EXIT_BAD_INPUT, "the kernel has no name");
    if (!json_object_get(reader->kernel_positions, line->text)) {
        json_object_set_new_nocheck(reader->kernel_positions, line->text,
                                    json_integer((json_int_t)reader->kernel_count));
        *APPEND(reader->kernels, reader->kernel_count) = kernel_new(reader->totals.rules, line->text);
    }
    map_swap(&reader->kernel_ids, line->numbers[0], 0,
             reader->kernels[json_integer_value(json_object_get(reader->kernel_positions, line->text))]);
    return true;
}

static bool read_launch(struct trace_reader *reader, const struct line *line, struct error *error) {
    enum { CORRELATION, KERNEL, NODE, THREAD, GPU, BLOCKS, PARAMETERS };
    struct kernel *kernel = map_get(&reader->kernel_ids, line->numbers[KERNEL], 0);
    struct launch launch = {kernel, map_get(&reader->gpu_ids, line->numbers[GPU], 0),
                            .blocks = line->numbers[BLOCKS]};
    if (!kernel || !launch.gpu)
        return FAIL(error, EXIT_BAD_INPUT, "no earlier line describes its %s", kernel ? "GPU" : "kernel");
    if ((line->count - LAUNCH_NUMBERS) % 2)
        return FAIL(error, EXIT_BAD_INPUT, "its last argument has no value");
    for (size_t i = LAUNCH_NUMBERS; i < line->count; i += 2) {
        launch.arguments[launch.argument_count].index = line->numbers[i];
        launch.arguments[launch.argument_count++].value = line->numbers[i + 1];
    }
    if (!kernel->is_cubs)
        return true;
    if (!kernel->is_described)
        kernel_describe(kernel, reader->totals.rules, line->numbers[PARAMETERS]);
    grouping_launch(&reader->grouping, line->numbers[THREAD],
                    (struct origin_of_kernel){line->numbers[CORRELATION], line->numbers[NODE]}, &launch);
    return true;
}

static bool read_time(struct trace_reader *reader, const struct line *line, struct error *error) {
    enum { CORRELATION, KERNEL, NODE, START, LENGTH };
    const struct kernel *kernel = map_get(&reader->kernel_ids, line->numbers[KERNEL], 0);
    if (!kernel)
        return FAIL(error, EXIT_BAD_INPUT, "no earlier line describes its kernel");
    if (kernel->is_cubs)
        grouping_time(&reader->grouping,
                      (struct origin_of_kernel){line->numbers[CORRELATION], line->numbers[NODE]},
                      (struct interval){line->numbers[START], line->numbers[LENGTH]});
    else
        reader->totals.other_seconds += 1e-9 * (double)line->numbers[LENGTH];
    return true;
}

static bool read_other(struct trace_reader *reader, const struct line *line, struct error *error) {
    reader->totals.other_seconds += 1e-9 * (double)line->numbers[0];
    return !error->status;
}

static bool read_clone(struct trace_reader *reader, const struct line *line, struct error *error) {
    grouping_clone_node(&reader->grouping, line->numbers[0], line->numbers[1]);
    return !error->status;
}

static bool read_update(struct trace_reader *reader, const struct line *line, struct error *error) {
    grouping_update_node(&reader->grouping, line->numbers[0], line->numbers[1], line->numbers[2]);
    return !error->status;
}

static bool read_problem(struct trace_reader *reader, const struct line *line, struct error *error) {
    totals_warn(&reader->totals, xstrdup(line->text));
    return !error->status;
}

static bool read_end(struct trace_reader *reader, const struct line *line, struct error *error) {
    (void)line;
    reader->has_ended = true;
    return !error->status;
}

static const struct line_kind {
    const char *word;
    size_t fewest, most; /* Numbers. */
    bool has_text;
    bool (*read)(struct trace_reader *reader, const struct line *line, struct error *error);
} line_kinds[] = {
    {"cubtune-trace", 1, 1, false, read_start},
    {"launch", LAUNCH_NUMBERS, MOST_NUMBERS, false, read_launch},
    {"time", 5, 5, false, read_time},
    {"other", 1, 1, false, read_other},
    {"gpu", 2, 2, true, read_gpu},
    {"kernel", 1, 1, true, read_kernel},
    {"clone", 2, 2, false, read_clone},
    {"update", 3, 3, false, read_update},
    {"problem", 0, 0, true, read_problem},
    {"end", 0, 0, false, read_end},
};

static bool read_line(struct trace_reader *reader, char *text, struct error *error) {
    const size_t length = strcspn(text, " \t");
    const struct line_kind *kind = line_kinds;
    while (kind < line_kinds + COUNT_OF(line_kinds) &&
           (strlen(kind->word) != length || !starts_with(text, kind->word)))
        kind++;
    if (!reader->is_in_process && kind != line_kinds)
        return FAIL(error, EXIT_BAD_INPUT, "this is no trace; `cubtune profile --trace FILE` writes one");
    if (kind == line_kinds + COUNT_OF(line_kinds))
        return FAIL(error, EXIT_BAD_INPUT, "no line of a trace begins with that word");
    struct line line = {0};
    char *rest = text + length;
    errno = 0;
    for (rest += strspn(rest, " \t"); line.count < kind->most && isdigit((unsigned char)*rest);
         rest += strspn(rest, " \t"))
        line.numbers[line.count++] = strtoull(rest, &rest, 10);
    line.text = rest;
    if (errno || line.count < kind->fewest || (*rest && !kind->has_text))
        return FAIL(error, EXIT_BAD_INPUT, "'%s' takes %s%zu whole number%s", kind->word,
                    kind->most > kind->fewest ? "at least " : "", kind->fewest, kind->fewest == 1 ? "" : "s");
    return kind->read(reader, &line, error);
}

/* Where the recorder stopped, zeros follow. They may cut a line short. */
static bool next_line(FILE *file, char **line, size_t *capacity, bool *has_text) {
    ssize_t length = getline(line, capacity, file);
    *has_text |= length > 0 && **line;
    return length > 0 && strlen(*line) == (size_t)length;
}

static void read_file(struct trace_reader *reader, const char *path, struct error *error) {
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t capacity = 0;
    bool has_text = false;
    for (size_t number = 1; file && !error->status && next_line(file, &line, &capacity, &has_text);
         number++) {
        char *text = trim(line + (number == 1 && starts_with(line, "\xef\xbb\xbf") ? 3 : 0));
        if (*text && !read_line(reader, text, error))
            error_locate(error, "%s:%zu", path, number);
    }
    if (!file || ferror(file))
        error_set(error, EXIT_BAD_INPUT, "can't read %s: %s", path, strerror(errno));
    else if (has_text && !reader->is_in_process)
        error_set(error, EXIT_BAD_INPUT, "%s:1: this is no trace, or not in UTF-8", path);
    else if (!feof(file))
        totals_warn(&reader->totals, xstrdup("a trace has a gap, and what follows that was not read"));
    if (file)
        fclose(file);
    finish_process(reader);
    free(line);
}

json_t *profile_of_traces(const struct strings *paths, const struct call_rules *rules,
                          struct space_finder spaces, struct error *error) {
    struct trace_reader reader = {.totals = {.rules = rules, .spaces = spaces},
                                  .kernel_positions = json_object(),
                                  .gpus = json_array(),
                                  .grouping = {.totals = &reader.totals}};
    for (size_t i = 0; i < paths->count && !error->status; i++)
        read_file(&reader, paths->items[i], error);
    json_t *profile = error->status ? NULL : totals_profile(&reader.totals);
    totals_free(&reader.totals);
    for (size_t i = 0; i < reader.kernel_count; i++)
        kernel_free(reader.kernels[i]);
    free(reader.kernels);
    json_decref(reader.kernel_positions);
    json_decref(reader.gpus);
    return profile;
}

bool traces_join(const struct strings *paths, const char *output, struct error *error) {
    FILE *joined = fopen(output, "we");
    bool ok = joined != NULL;
    char *line = NULL;
    size_t capacity = 0;
    for (size_t i = 0; ok && i < paths->count; i++) {
        FILE *file = fopen(paths->items[i], "re");
        ok = file != NULL;
        while (ok && next_line(file, &line, &capacity, &(bool){false}))
            ok = fputs(line, joined) >= 0;
        if (file)
            fclose(file);
    }
    free(line);
    if (joined && fclose(joined) != 0)
        ok = false;
    return ok || FAIL(error, EXIT_ENVIRONMENT, "can't write %s: %s", output, strerror(errno));
}
