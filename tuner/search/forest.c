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

static bool goes_right(const struct split *split, const float *features) {
    float value = features[split->feature];
    return split->is_category ? value == split->threshold : value > split->threshold;
}

/* A cut between two random examples, so that cuts are dense where the examples are. */
static bool draw_split(const struct training_set *set, const size_t *rows, size_t count, struct rng *rng,
                       struct split *split) {
    size_t feature = rng_below(rng, set->width);
    float a = set->features[rows[rng_below(rng, count)] * set->width + feature];
    size_t start = rng_below(rng, count);
    for (size_t i = 0; i < count; i++) {
        float b = set->features[rows[(start + i) % count] * set->width + feature];
        if (a != b) {
            bool is_category = set->is_category[feature];
            *split =
                (struct split){feature, is_category ? a : a + (b - a) * (float)rng_unit(rng), is_category};
            return true;
        }
    }
    return false;
}

/* The part of the sum of squares that the split explains. */
static double split_merit(const struct training_set *set, const size_t *rows, size_t count,
                          const struct split *split) {
    double sums[2] = {0, 0};
    double sizes[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        bool side = goes_right(split, set->features + rows[i] * set->width);
        sums[side] += set->values[rows[i]];
        sizes[side]++;
    }
    if (sizes[0] == 0 || sizes[1] == 0)
        return 0;
    double gap = sums[0] / sizes[0] - sums[1] / sizes[1];
    return gap * gap * sizes[0] * sizes[1];
}

static size_t grow(struct forest *forest, const struct training_set *set, size_t *rows, size_t count,
                   struct rng *rng) {
    struct node node = {0};
    size_t index = forest->count;
    double best = 0;
    *APPEND(forest->nodes, forest->count) = node;
    for (size_t i = 0; i < count; i++) {
        node.value += set->values[rows[i]] / (double)count;
        node.cost += set->costs[rows[i]] / (double)count;
    }
    for (int drawn = 0, tried = 0;
         count >= SMALLEST_SPLIT && tried < SPLITS_TRIED && drawn < 3 * SPLITS_TRIED; drawn++) {
        struct split split;
        if (!draw_split(set, rows, count, rng, &split))
            continue;
        double merit = split_merit(set, rows, count, &split);
        tried++;
        if (merit > best) {
            best = merit;
            node.split = split;
        }
    }
    if (best > 0) {
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            size_t row = rows[i];
            if (!goes_right(&node.split, set->features + row * set->width)) {
                rows[i] = rows[left];
                rows[left++] = row;
            }
        }
        node.children[0] = grow(forest, set, rows, left, rng);
        node.children[1] = grow(forest, set, rows + left, count - left, rng);
    }
    forest->nodes[index] = node;
    return index;
}

struct forest *forest_fit(const struct training_set *set, struct rng *rng) {
    struct forest *forest = xcalloc(1, sizeof *forest);
    size_t *rows = xcalloc(set->count, sizeof *rows);
    for (size_t i = 0; i < set->count; i++)
        rows[i] = i;
    for (size_t tree = 0; tree < TREES; tree++)
        forest->roots[tree] = grow(forest, set, rows, set->count, rng);
    free(rows);
    return forest;
}

struct prediction forest_predict(const struct forest *forest, const float *features) {
    struct prediction prediction = {0};
    double squares = 0;
    for (size_t tree = 0; tree < TREES; tree++) {
        const struct node *node = &forest->nodes[forest->roots[tree]];
        while (node->children[0])
            node = &forest->nodes[node->children[goes_right(&node->split, features)]];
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
