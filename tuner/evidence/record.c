#include "tuner/evidence/record.h"

#include "tuner/base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64 };

bool record_succeeds(const struct record *later, const struct record *earlier) {
    return later->earlier && (later->earlier[earlier->bit / WORD_BITS] >> earlier->bit % WORD_BITS & 1U);
}

static int compare_id(const void *id, const void *record) {
    int64_t other = ((const struct record *)record)->trial->id;
    return (*(const int64_t *)id > other) - (*(const int64_t *)id < other);
}

/* While the records are still in the order of their ids. One that is begun is not entered again, so a circle
 * in a damaged file does no harm. */
static void collect_earlier(struct record *records, size_t count, const struct successions *all,
                            struct record *record) {
    const size_t words = count / WORD_BITS + 1;
    if (record->earlier || record->trial->stage < STAGE_CONFIRM)
        return;
    record->earlier = xcalloc(words, sizeof *record->earlier);
    for (const struct succession *link = all->items; link < all->items + all->count; link++) {
        struct record *earlier = link->later == record->trial->id
                                     ? bsearch(&link->earlier, records, count, sizeof *earlier, compare_id)
                                     : NULL;
        if (!earlier)
            continue;
        collect_earlier(records, count, all, earlier);
        for (size_t i = 0; earlier->earlier && i < words; i++)
            record->earlier[i] |= earlier->earlier[i];
        record->earlier[earlier->bit / WORD_BITS] |= UINT64_C(1) << earlier->bit % WORD_BITS;
    }
    for (size_t i = 0; i < words; i++)
        record->earlier_count += (size_t)__builtin_popcountll(record->earlier[i]);
}

/* The clock and the run only break ties. Within a run, ids are in the same order in every file. */
static int compare_records(const void *left, const void *right) {
    const struct record *a = left;
    const struct record *b = right;
    if (a->earlier_count != b->earlier_count)
        return a->earlier_count < b->earlier_count ? -1 : 1;
    int order = strcmp(a->trial->measured_at, b->trial->measured_at);
    order = order ? order : strcmp(a->row->run, b->row->run);
    return order ? order : compare_id(&a->trial->id, b);
}

void records_order(struct record *records, size_t count, const struct successions *successions) {
    for (size_t i = 0; i < count; i++)
        collect_earlier(records, count, successions, &records[i]);
    qsort(records, count, sizeof *records, compare_records);
}
