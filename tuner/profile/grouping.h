/* Makes calls of one process's launches, and gives them their times. Only calls in flight, and those that
 * graphs hold, take memory. */
#pragma once

#include "tuner/profile/number_map.h"
#include "tuner/profile/totals.h"

/* A launch and its timing share a correlation number. So do all timings of one launch of a graph, and those
 * have a node too. */
struct origin_of_kernel {
    uint64_t correlation;
    uint64_t node; /* Zero outside a graph. */
};

/* Nanoseconds. */
struct interval {
    uint64_t start;
    uint64_t length;
};

/* Starts zeroed, but for the first. */
struct grouping {
    struct totals *totals;
    struct number_map threads;  /* What each is in the middle of. */
    struct number_map awaited;  /* By correlation: runs that lack that timing. */
    struct number_map early;    /* By correlation: timings that came before their launch. */
    struct number_map nodes;    /* The captured call that each is a part of. */
    struct number_map replays;  /* By correlation and captured call: runs under way. */
    struct number_map captured; /* It owns those calls. */
    struct arena updates;
};

void grouping_launch(struct grouping *grouping, uint64_t thread, struct origin_of_kernel origin,
                     const struct launch *launch);
void grouping_time(struct grouping *grouping, struct origin_of_kernel origin, struct interval interval);
void grouping_clone_node(struct grouping *grouping, uint64_t node, uint64_t original);
/* In launches whose correlation is above `after`, it has the arguments of the node `source`; or, if that is
 * zero, others that are not known. */
void grouping_update_node(struct grouping *grouping, uint64_t node, uint64_t source, uint64_t after);
/* Counts the calls whose timings never came, and frees everything. It can then be used again. */
void grouping_finish(struct grouping *grouping);
