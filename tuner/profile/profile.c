#include "tuner/profile/profile.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/units.h"
#include "tuner/space/types.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { LARGEST_PROFILE = 64 << 20, LONGEST_NAME_SHOWN = 60 };

char *plan_stem(const char *plan_path) {
    size_t ending = strcasecmp(path_extension(plan_path), "ini") == 0 ? strlen(".ini") : 0;
    return xformat("%.*s", (int)(strlen(plan_path) - ending), plan_path);
}

char *profile_path_of(const char *plan_path) {
    char *stem = plan_stem(plan_path);
    char *path = xformat("%s.profile.json", stem);
    free(stem);
    return path;
}

/* A pipe is not looked into, since it could not be read again. */
static bool is_profile(const char *path) {
    struct stat status;
    const bool may_be =
        strcasecmp(path_extension(path), "ini") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    char *text = may_be ? file_read(path, LARGEST_PROFILE, NULL, &(struct error){0}) : NULL;
    const bool found = text && strstr(text, "\"cubtune_profile\"");
    free(text);
    return found;
}

bool has_profile(const char *path) {
    char *beside = profile_path_of(path);
    bool found = is_profile(path) || (strcasecmp(path_extension(path), "json") != 0 && file_exists(beside));
    free(beside);
    return found;
}

static bool has_shape(json_t *value, const char *place, struct error *error, const char *format, ...) {
    json_error_t cause;
    va_list keys;
    va_start(keys, format);
    bool fits = json_vunpack_ex(value, &cause, JSON_VALIDATE_ONLY, format, keys) == 0;
    va_end(keys);
    return fits || FAIL(error, EXIT_BAD_INPUT, "%s: %s", place, cause.text);
}

static bool check_profile(json_t *profile, struct error *error) {
    const json_t *calls = json_object_get(profile, "calls");
    if (member_number(profile, "cubtune_profile") != PROFILE_FORMAT)
        return FAIL(error, EXIT_BAD_INPUT, "this is no profile of format %d; run `cubtune profile` again",
                    PROFILE_FORMAT);
    has_shape(profile, "at the top", error, "{s:F, s:[*], s:[*]}", "gpu_seconds", "warnings", "calls");
    for (size_t i = 0; i < json_array_size(calls) && !error->status; i++) {
        json_t *call = json_array_get(calls, i);
        const json_t *sizes = json_object_get(call, "sizes");
        char *place = xformat("call %zu", i + 1);
        has_shape(call, place, error, "{s:s, s:i, s:I, s:I, s:F, s:[*]}", "algorithm", "arch", "count",
                  "timed", "seconds", "sizes");
        for (size_t j = 0; j < json_array_size(sizes); j++)
            has_shape(json_array_get(sizes, j), place, error, "{s:{*}, s:I, s:I, s:F}", "at", "count",
                      "timed", "seconds");
        free(place);
    }
    return !error->status;
}

json_t *profile_load(const char *path, struct error *error) {
    char *own_path = is_profile(path) ? xstrdup(path) : profile_path_of(path);
    json_error_t cause;
    size_t length = 0;
    char *text = file_read(own_path, LARGEST_PROFILE, &length, error);
    size_t mark = text && starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    json_t *profile = text ? json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES, &cause) : NULL;
    if (text && !profile)
        error_set(error, EXIT_BAD_INPUT, "%s:%d: %s", own_path, cause.line, cause.text);
    if (profile && !check_profile(profile, error)) {
        error_locate(error, "%s", own_path);
        json_decref(profile);
        profile = NULL;
    }
    free(text);
    free(own_path);
    return profile;
}

double member_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

void insert_by_seconds(json_t *array, json_t *object) {
    size_t at = json_array_size(array);
    while (at && member_number(json_array_get(array, at - 1), "seconds") < member_number(object, "seconds"))
        at--;
    json_array_insert_new(array, at, object);
}

static void add_shortened(struct text *title, const char *separator, const char *name) {
    if (*name)
        text_addf(title, "%s%.*s%s", separator, LONGEST_NAME_SHOWN, name,
                  strlen(name) > LONGEST_NAME_SHOWN ? "..." : "");
}

static bool sorts_all_bits(const json_t *call) {
    const char *pair = json_member_text(call, "type");
    char *key_name = xformat("%.*s", (int)strcspn(pair, "/"), pair);
    const struct type *key = type_find(key_name, &(struct error){0});
    char *all = xformat("0:%d", key ? 8 * key->size : 0);
    bool is_all = strcmp(all, json_member_text(call, "bits")) == 0;
    free(all);
    free(key_name);
    return is_all;
}

bool call_has_stub(const json_t *call) {
    return json_object_get(call, "stub") || json_object_get(call, "key_of_struct");
}

char *call_title(const json_t *call) {
    const char *operation = json_member_text(call, "operator");
    struct text title = {0};
    add_shortened(&title, "", json_member_text(call, "algorithm"));
    add_shortened(&title, " ", json_member_text(call, "type"));
    if (strcmp(json_member_text(call, "offset"), "I64") == 0)
        text_add(&title, ", I64 offsets");
    if (!strstr(json_member_text(call, "algorithm"), operation))
        add_shortened(&title, ", ", operation);
    if (strcmp(json_member_text(call, "order"), "descending") == 0)
        text_add(&title, ", descending");
    if (!sorts_all_bits(call))
        add_shortened(&title, ", bits ", json_member_text(call, "bits"));
    return text_take(&title);
}

static void add_size(struct text *text, const json_t *sizes, const char *name) {
    static const char *const keys[] = {"at", "least", "most"};
    double least = INFINITY;
    double most = -INFINITY;
    bool is_partly_unknown = false;
    for (size_t i = 0; i < json_array_size(sizes) * COUNT_OF(keys); i++) {
        const json_t *value = json_object_get(
            json_object_get(json_array_get(sizes, i / COUNT_OF(keys)), keys[i % COUNT_OF(keys)]), name);
        is_partly_unknown |= json_is_null(value);
        least = json_is_number(value) ? fmin(least, json_number_value(value)) : least;
        most = json_is_number(value) ? fmax(most, json_number_value(value)) : most;
    }
    text_separate(text, ", ");
    text_addf(text, "%s %s", name, least > most ? "unknown" : number_label(least).text);
    if (most > least)
        text_addf(text, " to %s", number_label(most).text);
    if (most >= least && is_partly_unknown)
        text_add(text, " or unknown");
}

char *call_sizes_text(const json_t *call) {
    const json_t *sizes = json_object_get(call, "sizes");
    struct text text = {0};
    const char *name = NULL;
    json_t *unused = NULL;
    json_object_foreach(json_object_get(json_array_get(sizes, 0), "at"), name, unused) {
        add_size(&text, sizes, name);
    }
    return text_take(&text);
}
