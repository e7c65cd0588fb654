#include "exporters/verdict.h"

#include "exporters/evidence_claims.h"
#include "exporters/guard_claims.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/variant_name.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOSSES_NAMED = 4 };

char *describe_target(const struct choice *choice) {
    return xformat("%s, %s items, %s offsets, sm_%d", choice->target.space->name, choice->target.type->name,
                   choice->target.offset->name, choice->target.arch);
}

char *describe_result(const struct choice *choice, const struct confirmed_result *result) {
    const struct score *score = &result->score;
    struct text text = {0};
    text_addf(&text, "Score %.3f (95%% interval %.3f to %.3f) over %zu workload%s", score->value, score->low,
              score->high, score->covered, score->covered == 1 ? "" : "s");
    if (*choice->weights)
        text_addf(&text, ", weighted %s", choice->weights);
    if (result->trial->measurement_count > score->covered)
        text_addf(&text, ", and confirmed on %zu more between and beyond them",
                  result->trial->measurement_count - score->covered);
    text_addf(&text, ". Best %.3fx at %s; worst %.3fx at %s.", score->best->speedup, score->best->workload,
              score->worst->speedup, score->worst->workload);
    return text_take(&text);
}

char *describe_provenance(const struct choice *choice, const struct trial *trial) {
    const struct record *record = trial ? evidence_record(&choice->evidence, trial->id) : NULL;
    const struct study *study = record ? record->study : &choice->study;
    return xformat("%s on %s (%s)%s%.10s, with driver %s, nvcc %s and CCCL %s (%.12s).",
                   study->origin == ORIGIN_REPLAYED ? "REPLAYED from a recording made" : "Measured",
                   study->gpu_name, study->gpu_uuid, trial ? " on " : "", trial ? trial->measured_at : "",
                   study->driver, study->compiler, study->cccl_version, study->cccl_hash);
}

const struct confirmed_result *featured_policy(const struct choice *choice) {
    if (choice->policy || choice->top)
        return choice->policy ? choice->policy : choice->top;
    for (size_t i = 0; i < choice->result_count; i++)
        if (choice->results[i].trial->kind == KIND_POLICY)
            return &choice->results[i];
    return NULL;
}

static void insert_loss(const struct measurement **losses, size_t *count, const struct measurement *loss) {
    size_t place = (*count)++;
    for (; place && losses[place - 1]->speedup > loss->speedup; place--)
        losses[place] = losses[place - 1];
    losses[place] = loss;
}

const struct measurement **list_losses(const struct confirmed_result *result, double max_regression) {
    const struct trial *trial = result->trial;
    const struct guarding *guarding = &result->guarding;
    const struct measurement **losses =
        xcalloc(trial->measurement_count + guarding->count + 1, sizeof(const struct measurement *));
    size_t count = 0;
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++)
        if (m->high < 1 || loss_of(m->speedup) > max_regression)
            insert_loss(losses, &count, m);
    for (const struct guard_timing *timing = guarding->timings; timing < guarding->timings + guarding->count;
         timing++)
        if (timing->is_drawn &&
            loss_of(timing->measurement->speedup) > fmin(max_regression, DEFAULT_MAX_REGRESSION))
            insert_loss(losses, &count, timing->measurement);
    return losses;
}

static void add_losses(struct text *text, const struct choice *choice,
                       const struct confirmed_result *result) {
    const struct measurement **losses = list_losses(result, choice->max_regression);
    size_t count = 0;
    for (; losses[count]; count++)
        if (count < LOSSES_NAMED)
            text_addf(text, "%s%.1f%% at %s", count ? "; " : " It is slower by ",
                      100 * loss_of(losses[count]->speedup), losses[count]->workload);
    if (count > LOSSES_NAMED)
        text_addf(text, "; and by less on %zu more", count - LOSSES_NAMED);
    if (count)
        text_add(text, ".");
    else
        text_addf(text, " None of its %zu workloads is clearly slower; the worst figure is %.3fx.",
                  result->trial->measurement_count, result->score.worst->speedup);
    free(losses);
}

static void add_gain(struct text *text, const struct confirmed_result *result) {
    const struct score *score = &result->score;
    text_addf(text, "is %.3fx as fast as the default overall (%.3f to %.3f), and %.2fx at best, at %s.",
              score->value, score->low, score->high, score->best->speedup, score->best->workload);
}

static void add_function_verdict(const struct choice *choice, struct strings *sentences) {
    const struct confirmed_result *function = choice->function;
    const struct trial *trial = function->trial;
    struct text text = {0};
    text_addf(&text, "Call cubtune::%s, which picks among %zu policies, CUB's default included. It ",
              choice->target.space->function.name, function->rules.policy_count + 1);
    add_gain(&text, function);
    add_losses(&text, choice, function);
    strings_add_owned(sentences, text_take(&text));
    if (choice_reason(choice, function))
        strings_add_owned(sentences,
                          xformat("The function's loss was accepted: %s", choice_reason(choice, function)));
    guard_claims(choice, function, sentences);
    evidence_claims(choice, function, sentences);
    if (trial->default_compile_seconds > 0)
        strings_add_owned(
            sentences,
            xformat("Its price: a file that calls it compiles in %.1f s rather than %.1f s, and grows by %s.",
                    trial->compile_seconds, trial->default_compile_seconds,
                    bytes_label((double)(trial->binary_bytes - trial->default_binary_bytes)).text));
}

static void add_policy_verdict(const struct choice *choice, struct strings *sentences) {
    const struct confirmed_result *featured = featured_policy(choice);
    struct text text = {0};
    if (choice->policy) {
        text_addf(&text, "The single policy cubtune::%s ", choice->target.space->name);
        add_gain(&text, choice->policy);
        add_losses(&text, choice, choice->policy);
        if (choice_reason(choice, choice->policy))
            text_addf(&text, " The loss was accepted: %s", choice_reason(choice, choice->policy));
    } else {
        text_add(&text, choice->function ? "As a single policy, keep the default: " : "Keep the default: ");
        if (!featured) {
            text_add(&text, choice->exclusions.barred[KIND_POLICY].confirmation
                                ? "no confirmed policy is left."
                                : "no policy has been confirmed.");
        } else if (choice->top) {
            text_addf(&text, "every confirmed policy that gains is over %g%% slower somewhere.",
                      100 * choice->max_regression);
        } else {
            text_addf(&text,
                      "no confirmed policy is clearly faster overall. The best scores %.3f (%.3f to %.3f).",
                      featured->score.value, featured->score.low, featured->score.high);
            add_losses(&text, choice, featured);
        }
    }
    strings_add_owned(sentences, text_take(&text));
    if (choice->policy)
        guard_claims(choice, choice->policy, sentences);
    if (featured)
        evidence_claims(choice, featured, sentences);
}

/* The front, from the tightest limit that buys something to the loosest. */
static void add_alternatives(const struct choice *choice, struct strings *sentences) {
    for (size_t i = choice->result_count; i-- > 0;) {
        const struct confirmed_result *result = &choice->results[i];
        const struct confirmed_result *chosen =
            result->trial->kind == KIND_POLICY ? choice->policy : choice->function;
        if (!result->on_front || (chosen && result->score.value <= chosen->score.value))
            continue;
        struct text text = {0};
        char *flag = guard_flag_for(choice, result);
        text_addf(&text, "With %s%s", flag ? flag : "", flag ? ", or " : "");
        if (result->guarding.breaks_own_limit)
            text_add(&text, "a wider --limit, ");
        else
            text_addf(&text, "--max-regression %g%%, ", ceil(1000 * result->loss) / 10);
        free(flag);
        if (result->trial->kind == KIND_POLICY) {
            char *variant = policy_variant_name(&choice->target, &result->rules.policies[0]);
            text_addf(&text, "the single policy could be %s, which ", variant);
            free(variant);
        } else {
            text_add(&text, "the function could have rules by which it ");
        }
        add_gain(&text, result);
        add_losses(&text, choice, result);
        strings_add_owned(sentences, text_take(&text));
        if (result == choice->top && result != featured_policy(choice))
            evidence_claims(choice, result, sentences);
    }
}

static void add_avoider(const struct choice *choice, const struct search_summary *summary,
                        struct strings *sentences) {
    const struct score *score = &summary->avoider_score;
    struct text text = {0};
    size_t avoided = 0;
    for (size_t i = 0; i < choice->suite.count; i++)
        avoided += summary->avoided[i];
    text_addf(&text, "On the %zu workload%s %s, ", avoided, avoided == 1 ? "" : "s",
              summary->is_asked ? "to be avoided" : "where the best-scoring policy is over the limit");
    if (!summary->avoider.policy || score->value <= 1) {
        text_addf(&text, "no candidate measured stays within %g%% and still gains overall.",
                  100 * choice->max_regression);
    } else {
        text_addf(&text, "the best candidate that stays within %g%% is trial %lld (%s), which scores %.3f",
                  100 * choice->max_regression, (long long)summary->avoider.id,
                  summary->avoider.stage == STAGE_CONFIRM ? "confirmed" : "searched, not confirmed",
                  score->value);
        if (choice->top && choice->top->score.value > score->value)
            text_addf(&text, " and so keeps %.0f%% of the best policy's gain",
                      100 * (score->value - 1) / (choice->top->score.value - 1));
        text_addf(&text, ". Its own worst is %.3fx at %s.", score->worst->speedup, score->worst->workload);
    }
    strings_add_owned(sentences, text_take(&text));
}

char *describe_disturbance(const struct confirmed_result *result) {
    size_t count = result ? trial_disturbances(result->trial) : 0;
    return count ? xformat("DISTURBED: on %zu of those workloads the GPU was throttled, or had another "
                           "process on it. "
                           "Tune again on a quiet GPU.",
                           count)
                 : NULL;
}

static void add_disturbance(const struct confirmed_result *result, struct strings *sentences) {
    char *sentence = describe_disturbance(result);
    if (sentence)
        strings_add_owned(sentences, sentence);
}

void verdict_sentences(const struct choice *choice, const struct search_summary *summary,
                       struct strings *sentences) {
    if (choice->target.arch != choice->study.arch)
        strings_add_owned(
            sentences,
            xformat("UNMEASURED on sm_%d. These policies are carried over from sm_%lld and checked to "
                    "compile and fit; every figure is for sm_%lld.",
                    choice->target.arch, (long long)choice->study.arch, (long long)choice->study.arch));
    if (choice->study.origin == ORIGIN_REPLAYED)
        strings_add(sentences, "REPLAYED: these figures come from a recording, not from this machine.");
    if (choice->function)
        add_function_verdict(choice, sentences);
    add_disturbance(choice->function, sentences);
    add_policy_verdict(choice, sentences);
    add_disturbance(choice->policy, sentences);
    add_alternatives(choice, sentences);
    passed_over_claims(choice, sentences);
    if (summary && summary->avoided)
        add_avoider(choice, summary, sentences);
}

void verdict_add_text(struct text *out, const struct choice *choice) {
    struct strings sentences = {0};
    char *title = describe_target(choice);
    text_addf(out, "%s\n", title);
    verdict_sentences(choice, NULL, &sentences);
    for (size_t i = 0; i < sentences.count; i++) {
        text_add(out, "  * ");
        escape_plain(out, sentences.items[i]);
        text_add(out, "\n");
    }
    strings_free(&sentences);
    free(title);
}
