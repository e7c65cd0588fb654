#include "tuner/profile/comparison.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/units.h"
#include "tuner/profile/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct side {
    double count;
    double timed;
    double tuned;
    double seconds;
    struct strings sizes;
};

struct pairing {
    const json_t *call;
    struct side sides[2];
};

/* A rebuild may change a call's CCCL and kernels. */
static bool is_same_call(const json_t *a, const json_t *b) {
    static const char *const keys[] = {"algorithm", "type", "offset", "operator", "order", "bits"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(json_member_text(a, keys[i]), json_member_text(b, keys[i])) != 0)
            return false;
    return true;
}

static void add_call(struct side *side, const json_t *call) {
    side->count += member_number(call, "count");
    side->timed += member_number(call, "timed");
    side->tuned += json_is_true(json_object_get(call, "tuned")) ? member_number(call, "count") : 0;
    side->seconds += member_number(call, "seconds");
    strings_add_owned(&side->sizes, call_sizes_text(call));
}

static json_t *time_cell(const struct side *side, bool is_data) {
    const double seconds = side->seconds / side->timed;
    return side->timed == 0 ? NULL : is_data ? json_real(seconds) : json_string(time_label(seconds).text);
}

static void add_row(json_t *table, struct pairing *pairing, bool is_data) {
    struct side *a = &pairing->sides[0];
    struct side *b = &pairing->sides[1];
    const double speedup = a->seconds / a->timed / (b->seconds / b->timed);
    char *title = call_title(pairing->call);
    char *sizes = strings_join(a->count > 0 ? &a->sizes : &b->sizes, "; ");
    table_add(table, "ssoooofoo", title, sizes, table_count(a->count), table_count(b->count),
              time_cell(a, is_data), time_cell(b, is_data), is_data ? speedup : round(1000 * speedup) / 1000,
              table_count(a->tuned), table_count(b->tuned));
    free(sizes);
    free(title);
    strings_free(&a->sizes);
    strings_free(&b->sizes);
}

json_t *profile_comparison(json_t *const profiles[2], enum table_format format, char **summary) {
    const bool is_data = format == TABLE_JSON || format == TABLE_CSV;
    struct pairing *pairings = NULL;
    size_t count = 0;
    for (size_t side = 0; side < 2; side++) {
        const json_t *calls = json_object_get(profiles[side], "calls");
        for (size_t i = 0; i < json_array_size(calls); i++) {
            size_t at = 0;
            while (at < count && !is_same_call(pairings[at].call, json_array_get(calls, i)))
                at++;
            if (at == count)
                APPEND(pairings, count)->call = json_array_get(calls, i);
            add_call(&pairings[at].sides[side], json_array_get(calls, i));
        }
    }
    json_t *table = table_new(
        is_data ? "call,sizes,ref_calls,cmp_calls,ref_seconds,cmp_seconds,speedup,ref_tuned,cmp_tuned"
                : "call,sizes,ref calls,cmp calls,ref time,cmp time,speed-up,ref tuned,cmp tuned");
    bool did_the_same = true;
    for (struct pairing *pairing = pairings; pairing < pairings + count; pairing++) {
        did_the_same &= pairing->sides[0].timed == pairing->sides[1].timed;
        add_row(table, pairing, is_data);
    }
    if (format == TABLE_TEXT)
        table_narrow(table, "call,ref calls,cmp calls,ref time,cmp time,speed-up,ref tuned,cmp tuned");
    const double before = member_number(profiles[0], "gpu_seconds");
    const double after = member_number(profiles[1], "gpu_seconds");
    *summary =
        xformat("The GPU's time went from %s to %s: %s %s, or %.1f%%.%s", time_label(before).text,
                time_label(after).text, after > before ? "a loss of" : "a saving of",
                time_label(fabs(before - after)).text, before > 0 ? 100 * fabs(before - after) / before : 0,
                did_the_same ? "" : " But the two runs made different calls.");
    free(pairings);
    return table;
}
