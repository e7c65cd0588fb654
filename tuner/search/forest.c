#include "tuner/search/forest.h"

#include "tuner/base/alloc.h"

#include <math.h>
#include <stdlib.h>

enum { TREES = 20, SPLITS_TRIED = 7, SMALLEST_SPLIT = 3 };

struct split {
    size_t feature;
    float threshold;
    bool is_category;
};

/* A leaf has no children; the root of the first tree is nobody's child. */
struct node {
    struct split split;
    size_t children[2];
    double value;
    double cost;
};

struct forest {
    struct node *nodes;
    size_t count;
    size_t roots[TREES];
};

static bool is_right(struct split split, float value) {
    return split.is_category ? value == split.threshold : value > split.threshold;
}

/* The GPU waits while a forest is fitted. So features lie column by column, and the inner loops don't branch.
 */
struct grower {
    struct forest *forest;
    const struct training_set *set;
    float *columns;
    struct rng *rng;
};

/* A cut between two random examples, so that cuts are dense where the examples are. `constant` has a bit for
 * each of the first features that is known not to vary among these rows. */
static bool draw_split(const struct grower *grower, const uint32_t *rows, size_t count, uint64_t *constant,
                       struct split *split) {
    size_t feature = rng_below(grower->rng, grower->set->width);
    uint64_t bit = feature < 64 ? UINT64_C(1) << feature : 0;
    if (*constant & bit)
        return false;
    const float *column = grower->columns + feature * grower->set->count;
    float a = column[rows[rng_below(grower->rng, count)]];
    size_t at = rng_below(grower->rng, count);
    for (size_t i = 0; i < count; i++, at = at + 1 < count ? at + 1 : 0) {
        float b = column[rows[at]];
        if (a != b) {
            bool is_category = grower->set->is_category[feature];
            *split = (struct split){feature, is_category ? a : a + (b - a) * (float)rng_unit(grower->rng),
                                    is_category};
            return true;
        }
    }
    *constant |= bit;
    return false;
}

/* The part of the sum of squares that the split explains. */
static double split_merit(const struct grower *grower, const uint32_t *rows, size_t count, double mean,
                          struct split split) {
    const float *column = grower->columns + split.feature * grower->set->count;
    const double *values = grower->set->values;
    double sum = 0;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        int side = is_right(split, column[rows[i]]);
        sum += values[rows[i]] * side;
        size += (size_t)side;
    }
    double excess = sum - mean * (double)size;
    return size && size < count ? excess * excess / (double)(size * (count - size)) : 0;
}

static size_t grow(const struct grower *grower, uint32_t *rows, size_t count, uint64_t constant) {
    struct forest *forest = grower->forest;
    struct node node = {0};
    size_t index = forest->count++;
    double best = 1e-20; /* Above what rounding makes of equal values. */
    for (size_t i = 0; i < count; i++) {
        node.value += grower->set->values[rows[i]];
        node.cost += grower->set->costs[rows[i]];
    }
    node.value /= (double)count;
    node.cost /= (double)count;
    bool is_split = false;
    for (int drawn = 0, tried = 0;
         count >= SMALLEST_SPLIT && tried < SPLITS_TRIED && drawn < 3 * SPLITS_TRIED; drawn++) {
        struct split split;
        if (!draw_split(grower, rows, count, &constant, &split))
            continue;
        double merit = split_merit(grower, rows, count, node.value, split);
        tried++;
        if (merit > best) {
            best = merit;
            node.split = split;
            is_split = true;
        }
    }
    if (is_split) {
        const float *column = grower->columns + node.split.feature * grower->set->count;
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t row = rows[i];
            rows[i] = rows[left];
            rows[left] = row;
            left += !is_right(node.split, column[row]);
        }
        node.children[0] = grow(grower, rows, left, constant);
        node.children[1] = grow(grower, rows + left, count - left, constant);
    }
    forest->nodes[index] = node;
    return index;
}

struct forest *forest_fit(const struct training_set *set, struct rng *rng) {
    struct forest *forest = xcalloc(1, sizeof *forest);
    const struct grower grower = {forest, set, xcalloc(set->count * set->width, sizeof(float)), rng};
    uint32_t *rows = xcalloc(set->count, sizeof *rows);
    forest->nodes = xrealloc(NULL, 2 * set->count * TREES * sizeof *forest->nodes);
    for (size_t i = 0; i < set->count; i++) {
        rows[i] = (uint32_t)i;
        for (size_t feature = 0; feature < set->width; feature++)
            grower.columns[feature * set->count + i] = set->features[i * set->width + feature];
    }
    for (size_t tree = 0; tree < TREES; tree++)
        forest->roots[tree] = grow(&grower, rows, set->count, 0);
    free(rows);
    free(grower.columns);
    return forest;
}

struct prediction forest_predict(const struct forest *forest, const float *features) {
    struct prediction prediction = {0};
    double squares = 0;
    for (size_t tree = 0; tree < TREES; tree++) {
        const struct node *node = &forest->nodes[forest->roots[tree]];
        while (node->children[0])
            node = &forest->nodes[node->children[is_right(node->split, features[node->split.feature])]];
        prediction.value += node->value / TREES;
        prediction.cost += node->cost / TREES;
        squares += node->value * node->value / TREES;
    }
    prediction.spread = sqrt(fmax(squares - prediction.value * prediction.value, 0));
    return prediction;
}

void forest_free(struct forest *forest) {
    if (forest)
        free(forest->nodes);
    free(forest);
}
