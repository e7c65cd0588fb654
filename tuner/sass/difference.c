#include "tuner/sass/difference.h"

#include "tuner/base/alloc.h"
#include "tuner/compile/ptxas.h"
#include "tuner/sass/renaming.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPCODES = 6, EXCERPT_LINES = 4 }; /* What fits on a line, and in a glance. */

const char *const sameness_names[] = {"unchanged", "registers renamed", "changed"};

struct side {
    const struct listing *listing;
    struct strings names; /* Plain. */
    bool *is_paired;
};

void difference_add(struct difference *difference, enum sameness sameness, char *detail) {
    difference->sameness = sameness > difference->sameness ? sameness : difference->sameness;
    strings_add_owned(&difference->details, detail);
}

void difference_free(struct difference *difference) {
    strings_free(&difference->details);
    free(difference->excerpt.data);
    *difference = (struct difference){0};
}

static size_t common_start(const struct strings *a, const struct strings *b) {
    size_t at = 0;
    while (at < a->count && at < b->count && strcmp(a->items[at], b->items[at]) == 0)
        at++;
    return at;
}

static bool has_same_text(const struct sass_kernel *a, const struct sass_kernel *b) {
    return a->code.count == b->code.count && common_start(&a->code, &b->code) == a->code.count;
}

static bool has_same_memory(const struct sass_kernel *a, const struct sass_kernel *b) {
    return a->shared_bytes == b->shared_bytes && a->stack_bytes == b->stack_bytes;
}

static bool is_identical(const struct sass_kernel *a, const struct sass_kernel *b) {
    return a->schedule == b->schedule && a->registers == b->registers && has_same_memory(a, b) &&
           has_same_text(a, b);
}

static void count_opcodes(json_t *counts, const struct strings *code, int step) {
    for (size_t i = 0; i < code->count; i++) {
        const char *start = instruction_opcode(code->items[i]);
        char *opcode = xformat("%.*s", (int)strcspn(start, ". "), start);
        json_object_set_new(counts, opcode,
                            json_integer(json_integer_value(json_object_get(counts, opcode)) + step));
        free(opcode);
    }
}

static void add_mix(struct text *text, const struct sass_kernel *a, const struct sass_kernel *b) {
    json_t *counts = json_object();
    count_opcodes(counts, &a->code, -1);
    count_opcodes(counts, &b->code, 1);
    for (int shown = 0; shown < MOST_OPCODES; shown++) {
        const char *largest = NULL;
        long long most = 0;
        for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at)) {
            long long change = json_integer_value(json_object_iter_value(at));
            largest = llabs(change) > llabs(most) ? json_object_iter_key(at) : largest;
            most = llabs(change) > llabs(most) ? change : most;
        }
        if (!largest)
            break;
        text_addf(text, "%s%s %+lld", shown ? ", " : "; ", largest, most);
        json_integer_set(json_object_get(counts, largest), 0);
    }
    json_decref(counts);
}

static void add_figure(struct text *text, const char *what, int64_t before, int64_t after) {
    if (before != after)
        text_addf(text, "; %s %lld -> %lld", what, (long long)before, (long long)after);
}

static void add_excerpt(struct text *out, const char *name, const struct strings *a,
                        const struct strings *b) {
    size_t first = common_start(a, b);
    text_addf(out, "@@ %s, instruction %zu\n", name, first + 1);
    if (first)
        text_addf(out, "  %s\n", a->items[first - 1]);
    for (int side = 0; side < 2; side++) {
        const struct strings *code = side ? b : a;
        for (size_t i = first; i < code->count && i < first + EXCERPT_LINES; i++) {
            if (i > first && i < a->count && i < b->count && strcmp(a->items[i], b->items[i]) == 0)
                break;
            text_addf(out, "%c %s\n", side ? '+' : '-', code->items[i]);
        }
    }
}

static void describe_pair(const char *name, const struct sass_kernel *a, const struct sass_kernel *b,
                          struct difference *difference) {
    bool is_rescheduled = has_same_text(a, b);
    bool is_renamed = !is_rescheduled && has_same_memory(a, b) && is_renaming(&a->code, &b->code);
    struct text text = {0};
    text_addf(&text, "%s: %s", name,
              is_renamed       ? "registers renamed"
              : is_rescheduled ? "the same instructions"
                               : "changed");
    if (is_rescheduled && a->schedule != b->schedule)
        text_add(&text, "; other stalls or barriers");
    add_figure(&text, "instructions", (int64_t)a->code.count, (int64_t)b->code.count);
    add_mix(&text, a, b);
    add_figure(&text, "registers", a->registers, b->registers);
    add_figure(&text, "bytes of stack and spills", a->stack_bytes, b->stack_bytes);
    add_figure(&text, "bytes of shared memory", a->shared_bytes, b->shared_bytes);
    if (!is_rescheduled && !difference->excerpt.length)
        add_excerpt(&difference->excerpt, name, &a->code, &b->code);
    difference_add(difference, is_renamed ? SASS_RENAMED : SASS_CHANGED, text_take(&text));
}

static struct side side_of(const struct listing *listing) {
    struct side side = {listing, .is_paired = xcalloc(listing->count, sizeof(bool))};
    struct kernels kernels = {0};
    struct strings demangled = {0};
    for (size_t i = 0; i < listing->count; i++)
        APPEND(kernels.items, kernels.count)->name = xstrdup(listing->kernels[i].name);
    bool is_demangled = kernels.count && kernels_demangle(&kernels, &demangled);
    for (size_t i = 0; i < listing->count; i++)
        strings_add_owned(&side.names,
                          kernel_plain_name(is_demangled ? demangled.items[i] : listing->kernels[i].name));
    strings_free(&demangled);
    kernels_free(&kernels);
    return side;
}

/* Two kernels that have swapped their code are not merely renamed, so whole names are tried before code. */
enum pairing { BY_NAME, BY_CODE, BY_PLAIN_NAME, AS_THE_LAST };

static size_t count_unpaired(const struct side *side) {
    size_t count = 0;
    for (size_t i = 0; i < side->listing->count; i++)
        count += !side->is_paired[i];
    return count;
}

static bool belong_together(const struct side sides[2], size_t i, size_t j, enum pairing pairing) {
    const struct sass_kernel *a = &sides[0].listing->kernels[i];
    const struct sass_kernel *b = &sides[1].listing->kernels[j];
    if (pairing == AS_THE_LAST)
        return count_unpaired(&sides[0]) == 1 && count_unpaired(&sides[1]) == 1;
    if (pairing == BY_CODE)
        return is_identical(a, b);
    return pairing == BY_NAME ? strcmp(a->name, b->name) == 0
                              : strcmp(sides[0].names.items[i], sides[1].names.items[j]) == 0;
}

void difference_between(const struct listing *a, const struct listing *b, struct difference *difference) {
    struct side sides[2] = {side_of(a), side_of(b)};
    for (enum pairing pairing = BY_NAME; pairing <= AS_THE_LAST; pairing++) {
        for (size_t i = 0; i < a->count; i++) {
            for (size_t j = 0; j < b->count && !sides[0].is_paired[i]; j++) {
                if (sides[1].is_paired[j] || !belong_together(sides, i, j, pairing))
                    continue;
                sides[0].is_paired[i] = sides[1].is_paired[j] = true;
                if (!is_identical(&a->kernels[i], &b->kernels[j]))
                    describe_pair(sides[0].names.items[i], &a->kernels[i], &b->kernels[j], difference);
            }
        }
    }
    for (struct side *side = sides; side < sides + 2; side++) {
        for (size_t i = 0; i < side->listing->count; i++)
            if (!side->is_paired[i])
                difference_add(difference, SASS_CHANGED,
                               xformat("%s: %s", side->names.items[i], side == sides ? "removed" : "added"));
        strings_free(&side->names);
        free(side->is_paired);
    }
}
