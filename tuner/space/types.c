#include "tuner/space/types.h"

#include "tuner/base/alloc.h"
#include "tuner/base/text.h"

#include <stdlib.h>
#include <string.h>

static const struct type types[] = {
    {"I8", "cuda::std::int8_t", 1, false, INT8_MAX, ",i8,int8,int8_t,signed char,"},
    {"I16", "cuda::std::int16_t", 2, false, INT16_MAX, ",i16,int16,int16_t,short,"},
    {"I32", "cuda::std::int32_t", 4, false, INT32_MAX, ",i32,int32,int32_t,int,"},
    {"I64", "cuda::std::int64_t", 8, false, INT64_MAX, ",i64,int64,int64_t,long,"},
    {"F32", "float", 4, true, INT64_C(1) << 24, ",f32,fp32,float32,float,"},
    {"F64", "double", 8, true, INT64_C(1) << 53, ",f64,fp64,float64,double,"},
};

const struct type *type_find(const char *spelling, struct error *error) {
    const char *last_colon = strrchr(spelling, ':');
    char *wanted = xformat(",%s,", last_colon ? last_colon + 1 : spelling);
    const struct type *found = NULL;
    struct text names = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        text_addf(&names, "%s%s", i ? ", " : "", types[i].name);
        if (!strchr(spelling, ',') && strcasestr(types[i].spellings, wanted))
            found = &types[i];
    }
    if (!found)
        error_set(error, EXIT_BAD_INPUT, "unknown type '%s'; the types are %s", spelling, names.data);
    free(names.data);
    free(wanted);
    return found;
}
