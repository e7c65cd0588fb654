/* A profile: the JSON that docs/profiling.md describes, and its file. */
#pragma once

#include "tuner/base/error.h"

#include <jansson.h>

enum { PROFILE_FORMAT = 1 };

/* "app" for "app.ini". The files that go with a plan are named from it. */
char *plan_stem(const char *plan_path);
char *profile_path_of(const char *plan_path);
/* Whether it is a profile, or a plan that has one. */
bool has_profile(const char *path);
/* From either. */
json_t *profile_load(const char *path, struct error *error);

/* Zero if it is absent. */
double member_number(const json_t *object, const char *key);
/* Keeps an array of objects in order of their "seconds", the greatest first. Takes the object over. */
void insert_by_seconds(json_t *array, json_t *object);
/* Whether it can be tuned once the user has filled something in. */
bool call_has_stub(const json_t *call);
/* "radix_sort_pairs U64/I32, bits 0:44", with whatever else is not the usual. */
char *call_title(const json_t *call);
/* "elements 2^20 to 2^24, bins 256" */
char *call_sizes_text(const json_t *call);
