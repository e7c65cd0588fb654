#include "db/recording.h"

#include "db/columns.h"
#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 2 adds the stages after the confirmation. */
enum { LATEST_VERSION = 2, SAMPLES_KEPT = 16 };

/* Whole nanoseconds; an even selection if there are many. */
static json_t *samples_to_json(struct samples samples) {
    json_t *array = json_array();
    size_t kept = samples.count < SAMPLES_KEPT ? samples.count : SAMPLES_KEPT;
    for (size_t i = 0; i < kept; i++)
        json_array_append_new(array, json_integer(llround(1e9 * samples.items[i * samples.count / kept])));
    return array;
}

/* Null for an unknown value. */
static json_t *field_to_json(const struct column *column, const void *record) {
    switch (column->type) {
    case COLUMN_TEXT:
        return FIELD(char *, record, column) ? json_text(FIELD(char *, record, column)) : NULL;
    case COLUMN_INTEGER:
        return json_integer(FIELD(int64_t, record, column));
    case COLUMN_REAL:
        return json_real(FIELD(double, record, column));
    case COLUMN_ENUM:
        return json_string(column->names[FIELD(unsigned, record, column)]);
    default:
        return FIELD(struct samples, record, column).count
                   ? samples_to_json(FIELD(struct samples, record, column))
                   : NULL;
    }
}

static json_t *record_to_json(const struct column *columns, const void *record) {
    json_t *object = json_object();
    for (const struct column *column = columns; column->name; column++) {
        json_t *value = field_to_json(column, record);
        if (value)
            json_object_set_new(object, column->name, value);
    }
    return object;
}

/* Measurements make up the bulk, so they are arrays in column order that number their workloads within the
 * study. Those of the search end after the speed-up. */
static json_t *measurement_to_json(const struct measurement *measurement, enum stage stage,
                                   const struct strings *workloads) {
    size_t number = 0;
    while (strcmp(workloads->items[number], measurement->workload) != 0)
        number++;
    json_t *array = json_pack("[I]", (json_int_t)number);
    size_t known = 1;
    for (const struct column *column = measurement_columns + 1; column->name; column++) {
        json_t *value = field_to_json(column, measurement);
        json_array_append_new(array, value ? value : json_null());
        known = value ? json_array_size(array) : known;
        if (stage == STAGE_SEARCH && strcmp(column->name, "speedup") == 0)
            break;
    }
    while (json_array_size(array) > known)
        json_array_remove(array, known);
    return array;
}

static void add_line(struct text *out, json_t *value) {
    char *line = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(5));
    text_addf(out, "%s\n", line ? line : "{}");
    free(line);
    json_decref(value);
}

static void add_study(struct text *out, const struct recorded_study *recorded) {
    const struct trials *trials = &recorded->trials;
    struct strings workloads = {0};
    json_t *names = json_array();
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        for (size_t i = 0; i < trial->measurement_count; i++) {
            if (!strings_contain(&workloads, trial->measurements[i].workload)) {
                strings_add(&workloads, trial->measurements[i].workload);
                json_array_append_new(names, json_text(trial->measurements[i].workload));
            }
        }
    }
    add_line(out, json_pack("{s:o, s:o}", "study", record_to_json(study_columns, &recorded->study),
                            "workloads", names));
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        json_t *measurements = json_array();
        for (size_t i = 0; i < trial->measurement_count; i++)
            json_array_append_new(measurements,
                                  measurement_to_json(&trial->measurements[i], trial->stage, &workloads));
        add_line(out, json_pack("{s:o, s:o}", "trial", record_to_json(trial_columns, trial), "measurements",
                                measurements));
    }
    strings_free(&workloads);
}

/* The oldest that can hold it, for the sake of older readers. */
static int version_for(const struct recording *recording) {
    for (size_t i = 0; i < recording->count; i++)
        for (size_t j = 0; j < recording->items[i].trials.count; j++)
            if (recording->items[i].trials.items[j].stage > STAGE_CONFIRM)
                return 2;
    return 1;
}

char *recording_text(const struct recording *recording) {
    struct text out = {0};
    add_line(&out, json_pack("{s:i}", "cubtune_recording", version_for(recording)));
    for (size_t i = 0; i < recording->count; i++)
        add_study(&out, &recording->items[i]);
    return text_take(&out);
}

static bool field_from_json(const struct column *column, void *record, const json_t *value) {
    bool is_absent = !value || json_is_null(value);
    switch (column->type) {
    case COLUMN_TEXT:
        FIELD(char *, record, column) = json_is_string(value) ? xstrdup(json_string_value(value)) : NULL;
        return is_absent || json_is_string(value);
    case COLUMN_INTEGER:
        FIELD(int64_t, record, column) = json_integer_value(value);
        return is_absent || json_is_integer(value);
    case COLUMN_REAL:
        FIELD(double, record, column) = is_absent ? NAN : json_number_value(value);
        return is_absent || json_is_number(value);
    case COLUMN_ENUM:
        return column_set_enum(column, record, json_string_value(value));
    default:
        for (size_t i = 0; i < json_array_size(value); i++) {
            struct samples *samples = &FIELD(struct samples, record, column);
            *APPEND(samples->items, samples->count) =
                (float)(1e-9 * json_number_value(json_array_get(value, i)));
        }
        return is_absent || json_is_array(value);
    }
}

static bool record_from_json(const struct column *columns, void *record, const json_t *object,
                             bool needs_text, struct error *error) {
    for (const struct column *column = columns; column->name; column++)
        if (!field_from_json(column, record, json_object_get(object, column->name)) ||
            (needs_text && column->type == COLUMN_TEXT && !FIELD(char *, record, column)))
            return FAIL(error, EXIT_BAD_INPUT, "'%s' is missing or not valid", column->name);
    return true;
}

static bool trial_from_json(struct trial *trial, const json_t *line, const json_t *workloads,
                            struct error *error) {
    if (!record_from_json(trial_columns, trial, json_object_get(line, "trial"), false, error))
        return false;
    const json_t *measurements = json_object_get(line, "measurements");
    for (size_t i = 0; i < json_array_size(measurements); i++) {
        const json_t *array = json_array_get(measurements, i);
        struct measurement *measurement = APPEND(trial->measurements, trial->measurement_count);
        const json_t *name = json_array_get(workloads, (size_t)json_integer_value(json_array_get(array, 0)));
        bool ok = json_is_string(name);
        for (size_t j = 0; ok && measurement_columns[j].name; j++)
            ok = field_from_json(&measurement_columns[j], measurement, j ? json_array_get(array, j) : name);
        if (!ok ||
            !(measurement->seconds > 0 && measurement->default_seconds > 0 && measurement->speedup > 0))
            return FAIL(error, EXIT_BAD_INPUT, "measurement %zu is not valid", i + 1);
    }
    return trial->policy || FAIL(error, EXIT_BAD_INPUT, "'policy' is missing");
}

/* `workloads` is null before the first line, and then holds the names of the study being read. */
static bool read_line(struct recording *recording, json_t *line, json_t **workloads, struct error *error) {
    if (!*workloads) {
        *workloads = json_array();
        json_int_t version = json_integer_value(json_object_get(line, "cubtune_recording"));
        return (version >= 1 && version <= LATEST_VERSION) ||
               FAIL(error, EXIT_BAD_INPUT,
                    version ? "a later cubtune wrote this; upgrade" : "not a cubtune recording");
    }
    if (json_object_get(line, "study")) {
        json_array_clear(*workloads);
        json_array_extend(*workloads, json_object_get(line, "workloads"));
        struct recorded_study *recorded = APPEND(recording->items, recording->count);
        return record_from_json(study_columns, &recorded->study, json_object_get(line, "study"), true, error);
    }
    if (!recording->count)
        return FAIL(error, EXIT_BAD_INPUT, "expected a study");
    struct trials *trials = &recording->items[recording->count - 1].trials;
    return trial_from_json(APPEND(trials->items, trials->count), line, *workloads, error);
}

/* Told without parsing the line, since most of a large file may be unwanted. */
static bool is_unwanted_trial(const struct recording *recording, const struct study_test *wanted,
                              const char *line) {
    return wanted && recording->count && starts_with(line, "{\"trial\"") &&
           !wanted->passes(&recording->items[recording->count - 1].study, wanted->state);
}

static bool read_text(struct recording *recording, const char *path, const struct study_test *wanted,
                      const char *text, struct error *error) {
    json_t *workloads = NULL;
    text += starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    for (int number = 1; *text && !error->status; number++) {
        size_t length = strcspn(text, "\n");
        if (strspn(text, " \t\r") < length && !is_unwanted_trial(recording, wanted, text)) {
            json_error_t syntax;
            json_t *line = json_loadb(text, length, 0, &syntax);
            if (!line)
                error_set(error, EXIT_BAD_INPUT, "%s:%d: not a cubtune recording: %s", path, number,
                          syntax.text);
            else if (!read_line(recording, line, &workloads, error))
                error_locate(error, "%s:%d", path, number);
            json_decref(line);
        }
        text += length + (text[length] != '\0');
    }
    json_decref(workloads);
    return !error->status;
}

bool is_database(const char *path) {
    char magic[16] = "";
    FILE *file = fopen(path, "rbe");
    bool matches =
        file && fread(magic, 1, sizeof magic, file) == sizeof magic && !memcmp(magic, "SQLite format 3", 16);
    if (file)
        fclose(file);
    return matches;
}

bool is_recording(const char *path) {
    char start[32] = "";
    FILE *file = fopen(path, "rbe");
    const bool matches =
        file && fread(start, 1, sizeof start - 1, file) && strstr(start, "{\"cubtune_recording\"");
    if (file)
        fclose(file);
    return matches;
}

bool recording_read(struct recording *recording, const char *path, const struct study_test *wanted,
                    struct error *error) {
    char *text = file_read(path, (size_t)1 << 30U, NULL, error);
    bool ok = text && read_text(recording, path, wanted, text, error);
    free(text);
    return ok;
}

void recording_free(struct recording *recording) {
    for (size_t i = 0; i < recording->count; i++) {
        study_free(&recording->items[i].study);
        trials_free(&recording->items[i].trials);
    }
    free(recording->items);
    *recording = (struct recording){0};
}
