/* When one timing replaces another, and when two disagree. */
#pragma once

#include "tuner/evidence/record.h"

struct timing_list {
    struct timing *items;
    size_t count;
};

bool timing_is_disturbed(struct timing timing);
/* Of two timings of one policy on one workload. With `in_any_order`, the first need not be the later. */
bool timing_replaces(struct timing better, struct timing other, bool in_any_order);
/* Whether their intervals lie further apart than the usual regression limit. */
bool timings_conflict(struct timing low, struct timing high);
/* Keeps the lower speed-up; of equals, the one that is there. */
void timing_keep_lower(struct timing *lowest, struct timing timing);

void timings_add_standing(struct timing_list *list, const struct record *record);
/* Sorts by workload, then policy, then record. */
void timings_sort(struct timing_list *list);
/* In a sorted list, how many from `first` on are of its workload. */
size_t timings_of_one_workload(const struct timing_list *list, size_t first);
/* Fills in `stands` for every record. */
void timings_settle(struct record *records, size_t count);
