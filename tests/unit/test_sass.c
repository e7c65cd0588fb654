#include "tests/unit/check.h"

#include "tuner/sass/difference.h"

static struct listing listing_of(const char *name, const char *instructions, const char *control) {
    struct listing listing = {0};
    struct strings lines = {0};
    struct text text = {0};
    strings_split(&lines, instructions, ";");
    text_addf(&text, " Function %s:\n  REG:8 STACK:0 SHARED:0\n\tFunction : %s\n", name, name);
    for (size_t i = 0; i < lines.count; i++)
        text_addf(&text, "  /*%04zx*/   %s ;  /* 0x0000000000000000 */\n  /* %s */\n", 16 * i, lines.items[i],
                  control);
    assert_true(listing_parse(&listing, text.data, &(struct error){0}));
    free(text.data);
    strings_free(&lines);
    return listing;
}

static enum sameness compare(const char *a, const char *b, const char *other_control) {
    struct listing listings[] = {listing_of("a", a, "0x000fe20000000a00"),
                                 listing_of("b", b, other_control ? other_control : "0x000fe20000000b00")};
    struct difference difference = {0};
    difference_between(&listings[0], &listings[1], &difference);
    enum sameness sameness = difference.sameness;
    difference_free(&difference);
    listing_free(&listings[0]);
    listing_free(&listings[1]);
    return sameness;
}

#define LOADS "LDG.E R0, desc[UR4][R2.64]; LDG.E R1, desc[UR4][R4.64];"

TEST(spacing_and_padding_are_no_change) {
    assert_int_equal(compare("MOV R0,  R1; EXIT", "MOV  R0, R1; EXIT; NOP; NOP", NULL), SASS_UNCHANGED);
}

TEST(scheduling_is_a_change) {
    assert_int_equal(compare("EXIT", "EXIT", "0x000ff00000000a00"), SASS_CHANGED);
}

TEST(registers_may_be_renamed_but_not_swapped) {
    const char *original =
        LOADS "FADD R6, R0, -R1; ISETP.GE.AND P0, PT, R6, R0, PT; @P0 STG.E desc[UR4][R2.64], R6";
    assert_int_equal(
        compare(original,
                LOADS "FADD R7, R0, -R1; ISETP.GE.AND P1, PT, R7, R0, PT; @P1 STG.E desc[UR4][R2.64], R7",
                NULL),
        SASS_RENAMED);
    assert_int_equal(
        compare(original,
                LOADS "FADD R6, R1, -R0; ISETP.GE.AND P0, PT, R6, R0, PT; @P0 STG.E desc[UR4][R2.64], R6",
                NULL),
        SASS_CHANGED);
    assert_int_equal(
        compare(original,
                LOADS "FADD R6, R0, -R1; ISETP.GE.AND P0, PT, R1, R0, PT; @P0 STG.E desc[UR4][R2.64], R6",
                NULL),
        SASS_CHANGED);
    assert_int_equal(
        compare(original,
                LOADS "FADD R6, R0, -R1; ISETP.GE.AND P0, PT, R6, R0, PT; @P1 STG.E desc[UR4][R2.64], R6",
                NULL),
        SASS_CHANGED);
    assert_int_equal(
        compare(original,
                LOADS "FADD R6, R0, -R1; ISETP.GE.AND P0, PT, R6, R0, PT; @P0 STG.E desc[UR4][R2.64], R1",
                NULL),
        SASS_CHANGED);
}

TEST(what_cannot_be_parsed_is_an_error) {
    static const char *const texts[] = {"/*0000*/ EXIT ;", "Function : k\n", "Function : k\n/*0000*/ EXIT"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct listing listing = {0};
        assert_false(listing_parse(&listing, texts[i], &(struct error){0}));
        listing_free(&listing);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(spacing_and_padding_are_no_change),
                                       cmocka_unit_test(scheduling_is_a_change),
                                       cmocka_unit_test(registers_may_be_renamed_but_not_swapped),
                                       cmocka_unit_test(what_cannot_be_parsed_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
