#include "exporters/figures.h"

#include "exporters/matrix.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/values.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Every difference is told by a mark as well as by a shade. */
static void describe_cell(json_t *cell, const struct measurement *measurement, double max_regression,
                          bool is_default) {
    bool is_over = !is_default && loss_of(measurement->speedup) > max_regression;
    bool loses = is_over || (!is_default && measurement->high < 1);
    bool gains = !is_default && measurement->low > 1;
    json_setf(cell, "value", "%.2f", measurement->speedup);
    json_setf(cell, "mark", "%s", loses ? "▼" : gains ? "▲" : "≈");
    json_setf(cell, "kind", "%s", is_over ? "loss over" : loses ? "loss" : gains ? "gain" : "same");
    json_setf(cell, "shade", "%.2f", fmin(0.08 + 0.75 * fabs(log(measurement->speedup)), 0.55));
    json_setf(cell, "detail", "%s: %s against %s; %.3f to %.3f", measurement->workload,
              time_label(measurement->seconds).text, time_label(measurement->default_seconds).text,
              measurement->low, measurement->high);
}

/* "268 M", for under "2^28". */
static void add_size(json_t *part, double size) {
    static const char *const units[] = {"k", "M", "G", "T"};
    json_t *column = json_add_item(part, "sizes");
    size_t unit = (size_t)fmin(fmax(floor(log10(size) / 3), 1), 4) - 1;
    json_setf(column, "label", "%s", number_label(size).text);
    if (strchr(number_label(size).text, '^'))
        json_setf(column, "in_full", "%.3g %s", size / pow(1000, (double)unit + 1), units[unit]);
}

static void add_heat_row(json_t *part, const struct choice *choice, const struct confirmed_result *result,
                         const struct matrix *matrix, size_t row, size_t from, size_t to) {
    bool has_any = false;
    for (size_t column = from; column < to; column++)
        has_any |= matrix_cell(matrix, row, column) != NULL;
    if (!has_any)
        return;
    json_t *line = json_add_item(part, "rows");
    json_setf(line, "label", "%s", matrix->rows.items[row]);
    for (size_t column = from; column < to; column++) {
        const struct measurement *measurement = matrix_cell(matrix, row, column);
        json_t *cell = json_add_item(line, "cells");
        struct workload workload = matrix->row_patterns[row];
        workload.values[choice->target.space->size_axis] = matrix->sizes.items[column];
        if (!measurement)
            continue;
        size_t policy = rules_choose(&result->rules, &workload);
        bool is_default = result->trial->kind == KIND_DISPATCH && policy == result->rules.policy_count;
        describe_cell(cell, measurement, choice->max_regression, is_default);
        if (result->trial->kind == KIND_DISPATCH) {
            json_setf(cell, "policy", is_default ? "default" : "policy %zu", policy + 1);
            json_object_set_new(cell, "tuned",
                                json_boolean(suite_find(&choice->suite, &workload) < choice->suite.count));
        }
    }
}

/* Sizes that would not fit a laptop's width go into further parts. */
json_t *figure_heat_map(const struct choice *choice, const struct confirmed_result *result) {
    enum { MOST_COLUMNS = 13 };
    const struct space *space = choice->target.space;
    json_t *figure = json_pack("{s:s}", "axis", space->axes[space->size_axis].name);
    struct matrix matrix;
    matrix_init(&matrix, choice, result->trial, false);
    const size_t parts = (matrix.sizes.count + MOST_COLUMNS - 1) / MOST_COLUMNS;
    for (size_t i = 0; i < parts; i++) {
        json_t *part = json_add_item(figure, "parts");
        size_t from = matrix.sizes.count * i / parts;
        size_t to = matrix.sizes.count * (i + 1) / parts;
        for (size_t column = from; column < to; column++)
            add_size(part, matrix.sizes.items[column]);
        for (size_t row = 0; row < matrix.rows.count; row++)
            add_heat_row(part, choice, result, &matrix, row, from, to);
    }
    matrix_free(&matrix);
    return figure;
}

/* Maps values to pixels, and stops at the ends. */
struct scale {
    double low, high;
    double from, to;
};

static double place(struct scale scale, double value) {
    double fraction = (fmin(fmax(value, scale.low), scale.high) - scale.low) / (scale.high - scale.low);
    return round(10 * (scale.from + fraction * (scale.to - scale.from))) / 10;
}

static void add_ticks(json_t *figure, const char *key, struct scale scale, bool as_percent) {
    double rough = (scale.high - scale.low) / 6;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    for (long i = lround(ceil(scale.low / step)); (double)i * step <= scale.high; i++) {
        json_t *tick = json_add_item(figure, key);
        json_object_set_new(tick, "at", json_real(place(scale, (double)i * step)));
        json_setf(tick, "label", as_percent ? "%.4g%%" : "%.4g", (double)i * step * (as_percent ? 100 : 1));
    }
}

static double figure_in(const json_t *row, const char *key) {
    return json_object_get(row, key) ? json_number_value(json_object_get(row, key)) : 1;
}

json_t *figure_sweep(const json_t *targets) {
    enum { ROW_HEIGHT = 22, TOP = 32 };
    static const double ticks[] = {0.25, 0.5, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, 4, 6, 10, 20, 50};
    struct scale x = {log(0.95), log(1.15), 305, 715};
    json_t *figure = json_pack("{s:i}", "height", TOP + ROW_HEIGHT * (int)json_array_size(targets) - 8);
    for (size_t i = 0; i < json_array_size(targets); i++) {
        x.low = fmin(x.low, log(figure_in(json_array_get(targets, i), "lowest")) - 0.02);
        x.high = fmax(x.high, log(figure_in(json_array_get(targets, i), "highest")) + 0.02);
    }
    double last = -INFINITY;
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        const double least_gap = 40;
        double at = place(x, log(ticks[i]));
        if (ticks[i] != 1 && (log(ticks[i]) < x.low || log(ticks[i]) > x.high || at - last < least_gap ||
                              fabs(at - place(x, 0)) < least_gap))
            continue;
        json_t *tick = json_add_item(figure, "ticks");
        json_object_update_new(tick, json_pack("{s:f, s:b}", "at", at, "is_one", ticks[i] == 1));
        json_setf(tick, "label", "%g", ticks[i]);
        last = at;
    }
    for (size_t i = 0; i < json_array_size(targets); i++) {
        json_t *target = json_array_get(targets, i);
        json_t *row = json_add_item(figure, "rows");
        const char *outcome = json_member_text(target, "exported");
        double left = place(x, log(figure_in(target, "lowest")));
        json_object_update(row, target);
        json_setf(row, "outcome", "%.*s%s", (int)strcspn(outcome, ","), outcome,
                  strstr(outcome, "REPLAYED") ? ", replayed" : "");
        json_object_update_new(row,
                               json_pack("{s:i, s:f, s:f, s:f}", "y", TOP + ROW_HEIGHT * (int)i, "left", left,
                                         "width", place(x, log(figure_in(target, "highest"))) - left, "x",
                                         place(x, log(figure_in(target, "score")))));
    }
    return figure;
}

static json_t *add_point(json_t *figure, const char *key, struct scale x, struct scale y, double loss,
                         double score) {
    json_t *point = json_add_item(figure, key);
    json_object_update_new(point, json_pack("{s:f, s:f}", "x", place(x, loss), "y", place(y, score)));
    return point;
}

json_t *figure_front(const struct choice *choice, const struct search_summary *summary) {
    struct scale x = {-0.02, 0.1, 60, 700};
    struct scale y = {0.96, 1.04, 280, 16};
    if (!choice->result_count && !summary->point_count)
        return NULL;
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++) {
        x.low = fmin(x.low, result->loss - 0.01);
        x.high = fmax(x.high, result->on_front ? 1.25 * result->loss : fmin(1.1 * result->loss, 0.5));
        y.high = fmax(y.high, 1 + 1.15 * (result->score.high - 1));
    }
    for (size_t i = 0; i < summary->point_count; i++)
        y.high = fmax(y.high, summary->points[i].score);
    y.high = fmin(y.high, 1000);
    y.low = fmax(0, fmin(y.low, 1 - (y.high - 1) / 4));
    json_t *figure = json_pack("{s:f, s:f}", "default_x", place(x, 0), "default_y", place(y, 1));
    add_ticks(figure, "x_ticks", x, true);
    add_ticks(figure, "y_ticks", y, false);
    if (choice->max_regression < x.high)
        json_object_set_new(figure, "limit", json_real(place(x, choice->max_regression)));
    for (const struct summary_point *point = summary->points; point < summary->points + summary->point_count;
         point++)
        if (point->loss <= x.high && point->score >= y.low)
            add_point(figure, "searched", x, y, point->loss, point->score);
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++) {
        if (result->loss > x.high || result->score.value < y.low)
            continue;
        bool is_policy = result->trial->kind == KIND_POLICY;
        json_t *point =
            add_point(figure, is_policy ? "policies" : "functions", x, y, result->loss, result->score.value);
        json_object_set_new(point, "exported",
                            json_boolean(result == choice->policy || result == choice->function));
        json_setf(point, "detail", "trial %lld: score %.3f, worst loss %.1f%%", (long long)result->trial->id,
                  result->score.value, 100 * result->loss);
        if (is_policy && result->on_front)
            add_point(figure, "line", x, y, result->loss, result->score.value);
    }
    return figure;
}

static json_t *box(const struct samples *samples, double unit, struct scale scale) {
    static const double fractions[] = {0.02, 0.25, 0.5, 0.75, 0.98};
    double at[COUNT_OF(fractions)];
    for (size_t i = 0; i < COUNT_OF(fractions); i++)
        at[i] = place(scale, samples_quantile(samples, fractions[i]) / unit);
    return json_pack("{s:f, s:f, s:f, s:f, s:f}", "first", at[0], "left", at[1], "width",
                     fmax(at[3] - at[1], 1), "middle", at[2], "last", at[4]);
}

json_t *figure_distributions(const struct choice *choice, const struct confirmed_result *result) {
    enum { ROW_HEIGHT = 22, TOP = 24 };
    struct scale x = {0.9, 1.1, 290, 700};
    struct matrix matrix;
    matrix_init(&matrix, choice, result->trial, true);
    size_t cells = matrix.rows.count * matrix.sizes.count;
    for (size_t i = 0; i < cells; i++) {
        const struct measurement *m = matrix.cells[i];
        for (size_t side = 0; m && side < 2; side++) {
            const struct samples *samples = side ? &m->samples : &m->default_samples;
            x.low = fmin(x.low, samples_quantile(samples, 0.02) / m->default_seconds - 0.02);
            x.high = fmax(x.high, fmin(samples_quantile(samples, 0.98) / m->default_seconds + 0.02, 3));
        }
    }
    json_t *figure = json_object();
    int y = TOP;
    for (size_t i = 0; i < cells; i++) {
        const struct measurement *m = matrix.cells[i];
        if (!m || !m->samples.count || !m->default_samples.count)
            continue;
        json_t *row = json_add_item(figure, "rows");
        json_object_update_new(row, json_pack("{s:i, s:o, s:o}", "y", y, "tuned",
                                              box(&m->samples, m->default_seconds, x), "default",
                                              box(&m->default_samples, m->default_seconds, x)));
        json_setf(row, "label", "%s", m->workload);
        y += ROW_HEIGHT;
    }
    add_ticks(figure, "ticks", x, false);
    json_object_set_new(figure, "height", json_integer(y + 4));
    matrix_free(&matrix);
    if (y > TOP)
        return figure;
    json_decref(figure);
    return NULL;
}

json_t *figure_importance(const struct choice *choice, const struct search_summary *summary) {
    const struct space *space = choice->target.space;
    json_t *bars = json_array();
    for (size_t i = 0; summary->candidates && i < space->parameter_count; i++) {
        size_t position = 0;
        for (size_t other = 0; other < i; other++)
            position += summary->importance[other] >= summary->importance[i];
        json_array_insert_new(bars, position,
                              json_pack("{s:s, s:i}", "parameter", space->parameters[i].name, "percent",
                                        (int)lround(100 * summary->importance[i])));
    }
    return bars;
}
