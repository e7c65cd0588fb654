/* Feeds seeded mutations of sound inputs to the parsers, for the sanitizers to watch: fuzz [ROUNDS [SEED]].
 * The input that is being tried is in fuzz-input, so it is still there after a crash. */
#include "tuner/base/files.h"
#include "tuner/base/rng.h"
#include "tuner/compile/cpp_text.h"
#include "tuner/compile/cubin.h"
#include "tuner/sass/listing.h"
#include "tuner/sass/renaming.h"
#include "tuner/space/data_file.h"
#include "tuner/space/load.h"
#include "tuner/space/points.h"
#include "tuner/space/policy_cpp.h"
#include "tuner/space/rules.h"
#include "tuner/space/suite.h"
#include "tuner/space/variant_name.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct target scan;

static bool try_space(const char *text, size_t length) {
    struct error error = {0};
    struct space *space = space_parse(scan.space->path, text, length, &error);
    struct target target;
    struct suite suite = {0};
    struct policy policy;
    bool ok = space && target_init(&target, space, space->types.items[0].name, NULL, &error) &&
              suite_init(&suite, &target, "", "", &error);
    if (ok) {
        point_random(&target, &(struct rng){length}, &policy);
        policy_violation(&target, &policy, &error);
        free(policy_text(space, &policy));
        free(policy_initializer(space, &policy, 0));
        free(policy_variant_name(&target, &policy));
        free(suite_axes_text(&suite, space));
    }
    suite_free(&suite);
    space_free(space);
    return ok;
}

static bool try_policy(const char *text, size_t length) {
    struct policy policy;
    struct rules rules;
    point_random(&scan, &(struct rng){length}, &policy);
    bool ok = policy_amend(&scan, text, &policy, &(struct error){0});
    ok |= policy_parse(&scan, text, &policy, &(struct error){0}) && !policy_violation(&scan, &policy, NULL);
    return rules_parse(&scan, text, &rules, &(struct error){0}) || ok;
}

static bool try_sass(const char *text, size_t length) {
    struct listing listing = {0};
    bool ok = listing_parse(&listing, text, &(struct error){0});
    if (listing.count && !is_renaming(&listing.kernels[0].code, &listing.kernels[0].code))
        abort();
    if (listing.count > 1)
        is_renaming(&listing.kernels[0].code, &listing.kernels[1].code);
    listing_free(&listing);
    cubin_digest(text, length, "");
    free(cpp_code_only(text));
    return ok;
}

static bool try_npy(const char *text, size_t length) {
    size_t start = 0;
    bool ok = npy_locate_items(text, length, scan.type, &start, &(struct error){0});
    if (ok && start > length)
        abort();
    return ok;
}

static void mutate(struct text *text, struct rng *rng) {
    static const char *const pieces[] = {"[",
                                         "]",
                                         "(",
                                         ")",
                                         ",",
                                         "=",
                                         ":",
                                         "\n",
                                         "\\\n",
                                         "-",
                                         "^",
                                         "/",
                                         "%",
                                         "*/",
                                         "'",
                                         "\"",
                                         ";",
                                         ".",
                                         "0",
                                         "99999999999999999999",
                                         "-9223372036854775808",
                                         "2147483647",
                                         "1e308",
                                         "nan",
                                         "\xff",
                                         "[include reduce_sum]\n",
                                         "[kept]\n",
                                         "[derived]\n",
                                         "[axis data]\nvalues = ",
                                         "[type a]\n",
                                         "[code]\n",
                                         "grid_constant=",
                                         "R255",
                                         "@"};
    struct text next = {0};
    size_t at = rng_below(rng, text->length + 1);
    size_t from = rng_below(rng, text->length + 1);
    size_t cut = rng_below(rng, 2) ? rng_below(rng, 1 + rng_below(rng, 24)) : 0;
    text_add_bytes(&next, text->data, at);
    if (rng_below(rng, 8) == 0)
        text_add_bytes(&next, &(char){(char)rng_next(rng)}, 1);
    else if (rng_below(rng, 3) == 0)
        text_add_bytes(&next, text->data + from,
                       rng_below(rng, text->length - from < 60 ? text->length - from + 1 : 60));
    else if (rng_below(rng, 4))
        text_add(&next, pieces[rng_below(rng, COUNT_OF(pieces))]);
    if (at + cut < text->length && rng_below(rng, 40))
        text_add_bytes(&next, text->data + at + cut, text->length - at - cut);
    free(text->data);
    *text = next;
}

/* The copy has no room to spare, so that a read past its end is seen. */
static bool fuzz(const char *name, bool (*try)(const char *, size_t), const char *sound, size_t length,
                 long rounds, struct rng *rng) {
    int record = open("fuzz-input", O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    long accepted = 0;
    for (long round = 0; round < rounds; round++) {
        struct text text = {0};
        text_add_bytes(&text, sound, length);
        for (size_t changes = 1 + rng_below(rng, 4); changes > 0; changes--)
            mutate(&text, rng);
        char *exact = memcpy(xcalloc(text.length + 1, 1), text.data, text.length);
        if (pwrite(record, exact, text.length, 0) < 0 || ftruncate(record, (off_t)text.length) < 0)
            abort();
        accepted += try(exact, text.length);
        free(exact);
        free(text.data);
    }
    close(record);
    unlink("fuzz-input");
    printf("%s: %ld of %ld accepted\n", name, accepted, rounds);
    return try(sound, length) && accepted > 0 && accepted < rounds;
}

int main(int count, char **arguments) {
    static const char npy[] =
        "\x93NUMPY\1\0\x3b\0{'descr': '<i4', 'fortran_order': False, 'shape': (2, 1), }12345678";
    static const char policy[] = "algorithm=lookahead,reduce_and_scan_warps=4,lookahead.items_per_thread=31,"
                                 "lookahead_items_per_thread=4,"
                                 "lookahead_stages=2,block_idx_stages=-1,grid_constant=d_in+d_out";
    static const char sass[] = " Function a:\n REG:12 STACK:0 SHARED:8\nFunction : a\n/*0000*/ @!P0 "
                               "LDG.E.128 R4, desc[UR4][R2.64] ; /* 0x01 */\n/* 0x000ff0 */\n"
                               "/*0010*/ NOP ;\nFunction : b\n/*0000*/ @!P1 LDG.E.128 R8, desc[UR4][R2.64] ; "
                               "/* 0x01 */\n/* 0x000ff0 */\n";
    long rounds = count > 1 ? strtol(arguments[1], NULL, 10) : 1500;
    struct rng rng = {count > 2 ? strtoull(arguments[2], NULL, 10) : 1};
    struct error error = {0};
    struct space *space = space_find("scan_exclusive_sum", &error);
    char *rules = xformat(
        "{\"policies\":[\"%s\"],\"rules\":[{\"policy\":0,\"above\":{\"elements\":4096},\"up_to\":{}}]}",
        policy);
    bool ok = space && target_init(&scan, space, "I32", NULL, &error);
    static const char *const others[] = {"search_spaces/scan_exclusive_sum.ini",
                                         "search_spaces/segmented_reduce_fixed.ini",
                                         "search_spaces/radix_sort_pairs.ini"};
    for (size_t i = 0; ok && i < COUNT_OF(others); i++) {
        char *path = data_path(others[i]);
        size_t length = 0;
        char *text = file_read(path, 1 << 20, &length, &error);
        ok = text && fuzz(others[i], try_space, text, length, rounds / 3, &rng);
        free(text);
        free(path);
    }
    ok = ok && fuzz("policies", try_policy, policy, strlen(policy), 4 * rounds, &rng) &&
         fuzz("rules", try_policy, rules, strlen(rules), rounds, &rng) &&
         fuzz("SASS", try_sass, sass, strlen(sass), 10 * rounds, &rng) &&
         fuzz(".npy", try_npy, npy, sizeof npy - 1, 10 * rounds, &rng);
    free(rules);
    space_free(space);
    return !ok;
}
