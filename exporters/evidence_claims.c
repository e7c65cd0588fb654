#include "exporters/evidence_claims.h"

#include "tuner/evidence/leading.h"

#include <stdlib.h>

static void add_timing(struct text *text, struct timing timing) {
    const struct study *study = timing.record->study;
    text_addf(text, "%.3fx on %s (%s) with nvcc %s", timing.measurement->speedup, study->gpu_name,
              study->gpu_uuid, study->compiler);
}

static void add_conflict(const struct known *known, struct strings *sentences) {
    struct text text = {0};
    if (!known->conflict_count)
        return;
    text_addf(&text, "CONFLICT: timings disagree on %zu workload%s, and the lower counts. At %s it was ",
              known->conflict_count, known->conflict_count == 1 ? "" : "s",
              known->conflict.low.measurement->workload);
    add_timing(&text, known->conflict.low);
    text_add(&text, ", and ");
    add_timing(&text, known->conflict.high);
    text_add(&text, ". `cubtune evidence` lists the trials; --gpu or --study chooses.");
    strings_add_owned(sentences, text_take(&text));
}

static void add_left_out(const struct choice *choice, const struct known *known, struct strings *sentences) {
    struct text text = {0};
    if (!known->left_out.record || loss_of(known->left_out.measurement->speedup) <= choice->max_regression)
        return;
    text_addf(&text, "NOT COUNTED: outside the chosen studies, at %s, it was ",
              known->left_out.measurement->workload);
    add_timing(&text, known->left_out);
    text_add(&text, ".");
    strings_add_owned(sentences, text_take(&text));
}

static void add_untimed_models(const struct choice *choice, const struct known *known,
                               struct strings *sentences) {
    struct strings all = {0};
    struct strings own = {0};
    known_list_models(&choice->evidence, known->basis, NULL, &all);
    known_list_models(&choice->evidence, known->basis, known->basis->trial->policy, &own);
    for (size_t i = 0; i < all.count; i++)
        if (!strings_contain(&own, all.items[i]))
            strings_add_owned(
                sentences,
                xformat("NOT CONFIRMED on %s, which has the same architecture. `cubtune reconfirm` "
                        "there does that; --gpu chooses one model.",
                        all.items[i]));
    strings_free(&own);
    strings_free(&all);
}

void evidence_claims(const struct choice *choice, const struct confirmed_result *result,
                     struct strings *sentences) {
    add_conflict(result->known, sentences);
    add_left_out(choice, result->known, sentences);
    add_untimed_models(choice, result->known, sentences);
}

static char *describe_barred(const struct barred_result *barred) {
    const struct trial *confirmation = barred->confirmation->trial;
    struct text text = {0};
    text_addf(&text, "BARRED: the %s of trial %lld scored %.3f, but ",
              confirmation->kind == KIND_POLICY ? "policy" : "function", (long long)confirmation->id,
              barred->score);
    if (barred->hazard) {
        text_addf(&text, "it breaks the safety rule %s.", barred->hazard->name);
    } else {
        const struct trial *obstacle = barred->obstacle->trial;
        text_addf(
            &text,
            "trial %lld%s ended as %s (%s). `cubtune evidence` lists the bars, and `cubtune lift` sets one "
            "aside.",
            (long long)obstacle->id, obstacle->kind == confirmation->kind ? "" : ", of one of its policies,",
            status_names[obstacle->status], obstacle->reason ? obstacle->reason : "no reason is stored");
    }
    return text_take(&text);
}

/* The figures at hand would not explain the refusal. */
static void add_foreign_loss(const struct choice *choice, struct strings *sentences) {
    const struct timing worst =
        choice->top && choice->top != choice->policy ? choice->top->known->worst : (struct timing){0};
    if (worst.record && worst.record->study != choice->top->known->basis->study &&
        loss_of(worst.measurement->speedup) > choice->max_regression)
        strings_add_owned(
            sentences,
            xformat(
                "The best-scoring policy's loss at %s is known from another study: trial %lld of study %lld.",
                worst.measurement->workload, (long long)worst.record->trial->id,
                (long long)worst.record->study->id));
}

static void add_other_results(const struct choice *choice, struct strings *sentences) {
    struct strings versions = {0};
    struct text others = {0};
    for (size_t i = 0; i < choice->other_studies.count; i++)
        text_addf(&others, "%s%lld", i ? ", " : "", (long long)choice->other_studies.items[i]);
    if (others.length)
        strings_add_owned(
            sentences,
            xformat(
                "Scores are over the workloads of study %lld. --study chooses others that were tuned: %s.",
                (long long)choice->study.id, others.data));
    evidence_list_other_cccl(&choice->evidence, &versions);
    char *joined = strings_join(&versions, ", ");
    if (versions.count)
        strings_add_owned(
            sentences,
            xformat("Results for other copies of CCCL (%s) do not count here; `cubtune export --cccl DIR` "
                    "goes by those of one.",
                    joined));
    free(joined);
    free(others.data);
    strings_free(&versions);
}

void passed_over_claims(const struct choice *choice, struct strings *sentences) {
    const struct confirmed_result *rivals[] = {[KIND_POLICY] = choice->policy,
                                               [KIND_DISPATCH] = choice_exported(choice)};
    add_foreign_loss(choice, sentences);
    for (size_t kind = 0; kind < COUNT_OF(rivals); kind++)
        if (choice->exclusions.barred[kind].confirmation &&
            (!rivals[kind] || choice->exclusions.barred[kind].score > rivals[kind]->score.value))
            strings_add_owned(sentences, describe_barred(&choice->exclusions.barred[kind]));
    if (choice->less_covered)
        strings_add_owned(
            sentences, xformat("Trial %lld scores %.3f, but was confirmed undisturbed on fewer of the "
                               "workloads or GPUs. Time it "
                               "there to have it counted, or choose its study with --study %lld.",
                               (long long)choice->less_covered->trial->id, choice->less_covered->score.value,
                               (long long)choice->less_covered->known->basis->study->id));
    add_other_results(choice, sentences);
}
