#include "tuner/space/types.h"

#include "tuner/base/alloc.h"
#include "tuner/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Values that a sort only moves, in sizes that no integer has. They are made of the widest words that fit. */
#define BYTES(size, word, count)                                                                             \
    {"B" #size,                                                                                              \
     "cuda::std::array<cuda::std::" word ", " #count ">",                                                    \
     size,                                                                                                   \
     false,                                                                                                  \
     0,                                                                                                      \
     ",b" #size ",",                                                                                         \
     .header = "cuda/std/array"}

static const struct type types[] = {
    {"I8", "cuda::std::int8_t", 1, false, INT8_MAX, .spellings = ",i8,int8,int8_t,signed char,"},
    {"I16", "cuda::std::int16_t", 2, false, INT16_MAX, .spellings = ",i16,int16,int16_t,short,"},
    {"I32", "cuda::std::int32_t", 4, false, INT32_MAX, .spellings = ",i32,int32,int32_t,int,"},
    {"I64", "cuda::std::int64_t", 8, false, INT64_MAX, .spellings = ",i64,int64,int64_t,long,"},
    {"I128", "__int128_t", 16, false, INT64_MAX, .spellings = ",i128,int128,int128_t,__int128,__int128_t,"},
    {"U8", "cuda::std::uint8_t", 1, false, UINT8_MAX, .spellings = ",u8,uint8,uint8_t,unsigned char,"},
    {"U16", "cuda::std::uint16_t", 2, false, UINT16_MAX, .spellings = ",u16,uint16,uint16_t,unsigned short,"},
    {"U32", "cuda::std::uint32_t", 4, false, UINT32_MAX,
     .spellings = ",u32,uint32,uint32_t,unsigned,unsigned int,"},
    {"U64", "cuda::std::uint64_t", 8, false, INT64_MAX,
     .spellings = ",u64,uint64,uint64_t,unsigned long,size_t,"},
    {"F16", "__half", 2, true, 1 << 11, ",f16,fp16,float16,half,__half,", .header = "cuda_fp16.h"},
    {"BF16", "__nv_bfloat16", 2, true, 1 << 8, ",bf16,bfloat16,__nv_bfloat16,nv_bfloat16,",
     .header = "cuda_bf16.h"},
    {"F32", "float", 4, true, INT64_C(1) << 24, .spellings = ",f32,fp32,float32,float,"},
    {"F64", "double", 8, true, INT64_C(1) << 53, .spellings = ",f64,fp64,float64,double,"},
    {"C32", "cuda::std::complex<float>", 8, true, INT64_C(1) << 24, ",c32,complex,complex64,complex<float>,",
     .header = "cuda/std/complex"},
    {"CHAR", "char", 1, false, INT8_MAX, ",char,", .stands_in_for = "cuda::std::int8_t"},
    {"LL", "long long", 8, false, INT64_MAX, ",ll,long long,", .stands_in_for = "cuda::std::int64_t"},
    {"ULL", "unsigned long long", 8, false, INT64_MAX, ",ull,unsigned long long,",
     .stands_in_for = "cuda::std::uint64_t"},
    BYTES(3, "uint8_t", 3),
    BYTES(5, "uint8_t", 5),
    BYTES(6, "uint16_t", 3),
    BYTES(7, "uint8_t", 7),
    BYTES(9, "uint8_t", 9),
    BYTES(10, "uint16_t", 5),
    BYTES(11, "uint8_t", 11),
    BYTES(12, "uint32_t", 3),
    BYTES(13, "uint8_t", 13),
    BYTES(14, "uint16_t", 7),
    BYTES(15, "uint8_t", 15),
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

const struct type *type_stand_in(const struct type *type) {
    for (size_t i = 0; type && type->spellings && i < COUNT_OF(types); i++)
        if (types[i].stands_in_for && strcmp(types[i].stands_in_for, type->cpp) == 0)
            return &types[i];
    return NULL;
}

char *type_name(const char *spelling, struct error *error) {
    char *key_text = xformat("%.*s", (int)strcspn(spelling, "/"), spelling);
    const char *slash = strchr(spelling, '/');
    const struct type *key = type_find(trim(key_text), error);
    const struct type *value = slash ? type_find(slash + 1 + strspn(slash + 1, " "), error) : NULL;
    free(key_text);
    if (!key || (slash && !value))
        return NULL;
    return value ? xformat("%s/%s", key->name, value->name) : xstrdup(key->name);
}
