#include "tuner/compare/verdicts.h"

#include "tuner/base/alloc.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>

enum verdict { SAME, FAST, SLOW, UNCLEAR, ONLY_REF, ONLY_CMP };

static const char *const verdict_names[] = {"SAME", "FAST", "SLOW", "UNCLEAR", "ONLY REF", "ONLY CMP"};
static const char *const headings[] = {"Ref Time", "Ref Noise", "Cmp Time", "Cmp Noise",
                                       "Diff",     "%Diff",     "Status"};
static const char *const keys[] = {"ref_seconds",  "ref_noise", "cmp_seconds", "cmp_noise",
                                   "diff_seconds", "diff",      "status"};

/* A difference that is known to be within this is none. */
static const double negligible = 0.02;

/* NVBench gives no noise for under five samples. Few runs are noisier than this. */
static const double unknown_noise = 0.1;
/* No noise excuses a time that is this many times the other. */
static const double beyond_doubt = 2;

static double variance_of_mean(const struct compared_time *timing) {
    double noise = isfinite(timing->noise) ? timing->noise : unknown_noise;
    return noise * noise / (timing->samples > 0 ? timing->samples : 1);
}

/* Separate runs also differ by what no number of samples averages out: about 1%, and half a microsecond. */
static struct measurement estimate(const struct compared_time *a, const struct compared_time *b) {
    double variance = variance_of_mean(a) + variance_of_mean(b);
    double width = hypot(hypot(2 * sqrt(variance), 0.01), 0.5e-6 / fmin(a->seconds, b->seconds));
    double speedup = a->seconds / b->seconds;
    return (struct measurement){
        .speedup = speedup, .low = speedup * exp(-width), .high = speedup * exp(width)};
}

static enum verdict judge(const struct compared_time *a, const struct compared_time *b,
                          const struct measurement *paired, bool by_nvbench) {
    double change = b->seconds / a->seconds - 1;
    enum verdict unclear = fabs(log1p(change)) < log(beyond_doubt) ? UNCLEAR : change < 0 ? FAST : SLOW;
    if (by_nvbench && isnan(fmin(a->noise, b->noise)))
        return unclear;
    if (by_nvbench)
        return fabs(change) <= fmin(a->noise, b->noise) ? SAME : change < 0 ? FAST : SLOW;
    const struct measurement ratio = paired ? *paired : estimate(a, b);
    if (finding_of(&ratio) != FINDING_UNCLEAR)
        return finding_of(&ratio) == FINDING_FASTER ? FAST : SLOW;
    return ratio.low > 1 - negligible && ratio.high < 1 + negligible ? SAME : unclear;
}

static json_t *cell(double value, size_t column, bool for_people) {
    if (!for_people || !isfinite(value))
        return isfinite(value) ? json_real(value) : json_null();
    return column % 2 ? json_sprintf("%.2f%%", 100 * value)
                      : json_sprintf("%s%s", value < 0 ? "-" : "", time_label(fabs(value)).text);
}

static void add_row(json_t *table, const struct compared_time *a, const struct compared_time *b,
                    enum verdict verdict, bool for_people) {
    const struct compared_time absent = {NULL, NAN, NAN, NAN, 0};
    json_t *row = json_add_item(table, "rows");
    a = a ? a : &absent;
    b = b ? b : &absent;
    json_t *axes = a->axes ? a->axes : b->axes;
    for (void *at = json_object_iter(axes); at; at = json_object_iter_next(axes, at))
        json_append_text(table, "columns", json_object_iter_key(at));
    json_object_update(row, axes);
    const double values[] = {
        a->seconds, a->noise, b->seconds, b->noise, b->seconds - a->seconds, b->seconds / a->seconds - 1};
    const char *const *names = for_people ? headings : keys;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        json_object_set_new(row, names[i], cell(values[i], i, for_people));
    json_setf(row, names[COUNT_OF(values)], "%s", verdict_names[verdict]);
}

static char *summarise(const size_t counts[], double log_speedups, size_t matched) {
    struct text text = {0};
    for (size_t i = 0; i < COUNT_OF(verdict_names); i++)
        if (counts[i] || i < UNCLEAR)
            text_addf(&text, "%s%zu %s", i ? ", " : "", counts[i], verdict_names[i]);
    if (matched)
        text_addf(&text, ". Cmp is %.3f times as fast as Ref, in the geometric mean of %zu rows.",
                  exp(log_speedups / (double)matched), matched);
    return text_take(&text);
}

json_t *verdict_table(const struct timings sides[2], struct judging judging, enum table_format format,
                      struct tally *tally) {
    bool for_people = format != TABLE_JSON && format != TABLE_CSV;
    json_t *table = json_pack("{s:[], s:[]}", "columns", "rows");
    bool *is_matched = xcalloc(sides[1].count, sizeof *is_matched);
    size_t counts[COUNT_OF(verdict_names)] = {0};
    double log_speedups = 0;
    *tally = (struct tally){0};
    for (const struct compared_time *a = sides[0].items; a < sides[0].items + sides[0].count; a++) {
        size_t j = 0;
        while (j < sides[1].count && (is_matched[j] || !json_equal(a->axes, sides[1].items[j].axes)))
            j++;
        const struct compared_time *b = j < sides[1].count ? &sides[1].items[j] : NULL;
        enum verdict verdict =
            b ? judge(a, b, judging.paired ? &judging.paired[j] : NULL, judging.by_nvbench) : ONLY_REF;
        add_row(table, a, b, verdict, for_people);
        counts[verdict]++;
        if (!b)
            continue;
        is_matched[j] = true;
        log_speedups += log(a->seconds / b->seconds);
        tally->matched++;
        tally->regressions += verdict == SLOW && b->seconds / a->seconds - 1 > judging.max_regression;
    }
    for (size_t j = 0; j < sides[1].count; j++) {
        if (!is_matched[j])
            add_row(table, NULL, &sides[1].items[j], ONLY_CMP, for_people);
        counts[ONLY_CMP] += !is_matched[j];
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_append_text(table, "columns", for_people ? headings[i] : keys[i]);
    tally->summary = summarise(counts, log_speedups, tally->matched);
    free(is_matched);
    return table;
}
