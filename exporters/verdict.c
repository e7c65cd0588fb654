#include "exporters/verdict.h"

#include "exporters/evidence_claims.h"
#include "exporters/guard_claims.h"
#include "exporters/offers.h"
#include "exporters/policy_label.h"
#include "exporters/standing.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/base/wrap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOSSES_NAMED = 2 };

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

char *describe_setup(const struct study *study, const char *when) {
    return xformat("%s on %s (%s)%s%s, with driver %s, nvcc %s and CCCL %s (%.12s).",
                   study->origin == ORIGIN_REPLAYED ? "REPLAYED from a recording made" : "Measured",
                   study->gpu_name, study->gpu_uuid, when ? " " : "", when ? when : "", study->driver,
                   study->compiler, study->cccl_version, study->cccl_hash);
}

char *describe_provenance(const struct choice *choice, const struct trial *trial) {
    const struct record *record = trial ? evidence_record(&choice->evidence, trial->id) : NULL;
    char *day = trial ? xformat("on %.10s", trial->measured_at) : NULL;
    char *text = describe_setup(record ? record->study : &choice->study, day);
    free(day);
    return text;
}

/* Null if none is confirmed. */
static const struct confirmed_result *best_of_kind(const struct choice *choice, enum kind kind) {
    for (size_t i = 0; i < choice->result_count; i++)
        if (choice->results[i].trial->kind == kind)
            return &choice->results[i];
    return NULL;
}

const struct confirmed_result *featured_policy(const struct choice *choice) {
    if (choice->policy || choice->top)
        return choice->policy ? choice->policy : choice->top;
    return best_of_kind(choice, KIND_POLICY);
}

static void insert_loss(const struct measurement **losses, size_t *count, const struct measurement *loss) {
    size_t place = (*count)++;
    for (; place && losses[place - 1]->speedup > loss->speedup; place--)
        losses[place] = losses[place - 1];
    losses[place] = loss;
}

const struct measurement **list_losses(const struct choice *choice, const struct confirmed_result *result) {
    const double max_regression = choice->max_regression;
    const struct trial *trial = result->trial;
    const struct guarding *guarding = &result->guarding;
    const struct measurement **losses =
        xcalloc(trial->measurement_count + guarding->count + 1, sizeof(const struct measurement *));
    size_t count = 0;
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++)
        if ((m->high < 1 || loss_of(m->speedup) > max_regression) &&
            result_acts_on(result, choice->target.space, m))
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
    const size_t named = choice->function && result != choice->function ? 1 : LOSSES_NAMED;
    const struct measurement **losses = list_losses(choice, result);
    size_t count = 0;
    for (; losses[count]; count++)
        if (count < named)
            text_addf(text, "%s%.1f%% at %s", count ? "; " : " It is slower by ",
                      100 * loss_of(losses[count]->speedup), losses[count]->workload);
    if (count > named)
        text_addf(text, "; and by less on %zu more", count - named);
    if (count)
        text_add(text, ".");
    else
        text_addf(text, " None of its %zu workloads is clearly slower; the worst figure%s is %.3fx.",
                  result->trial->measurement_count,
                  result->trial->kind == KIND_DISPATCH ? " under a rule" : "", result->score.worst->speedup);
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

static void add_policy_verdict(const struct choice *choice, bool offers_top, struct strings *sentences) {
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
        for (size_t i = 0; !choice->function && i < choice->result_count; i++)
            if (choice->results[i].standing == STANDING_TOO_MANY_POLICIES && !strstr(text.data, "--max"))
                text_addf(&text, "--max-policies %zu rules out the function, and ", choice->max_policies);
        if (!featured) {
            text_add(&text, choice->exclusions.barred[KIND_POLICY].confirmation
                                ? "no confirmed policy is left."
                                : "no policy has been confirmed.");
        } else if (choice->top) {
            text_addf(&text, "every confirmed policy that gains is over %g%% slower somewhere.",
                      100 * choice->max_regression);
            if (!offers_top && !choice->function) {
                text_addf(&text, " The best scores %.3f.", choice->top->score.value);
                add_losses(&text, choice, choice->top);
            }
        } else if (result_gains(featured)) {
            text_addf(&text, "the best policy scores %.3f, but %s.", featured->score.value,
                      featured->needs_patch ? "needs a patch" : "never met the guards");
        } else if (choice->function && featured->score.high < 1) {
            /* The score of one that was confirmed for a few sizes says nothing of the best single policy. */
            text_add(&text, "no confirmed policy is faster overall.");
        } else {
            text_addf(&text,
                      "no confirmed policy is clearly faster overall. The best scores %.3f (%.3f to %.3f).",
                      featured->score.value, featured->score.low, featured->score.high);
            if (!choice->function)
                add_losses(&text, choice, featured);
        }
    }
    strings_add_owned(sentences, text_take(&text));
    if (choice->policy)
        guard_claims(choice, choice->policy, sentences);
    if (featured)
        evidence_claims(choice, featured, sentences);
}

static void add_terms(struct text *text, const struct choice *choice, struct offer offer) {
    char *flag = offer.by_guard ? guard_flag_for(choice, offer.result) : NULL;
    text_addf(text, "With %s%s", flag ? flag : "", flag && offer.by_limit ? ", or " : "");
    if (offer.by_limit && offer.result->guarding.breaks_own_limit)
        text_add(text, "a wider --limit");
    else if (offer.by_limit)
        text_addf(text, "--max-regression %g%%", ceil(1000 * offer.result->loss) / 10);
    else if (!flag)
        text_addf(text, "--max-policies %zu", offer.result->rules.policy_count + 1);
    free(flag);
}

static void add_offer(const struct choice *choice, struct offer offer, struct strings *sentences) {
    const struct confirmed_result *result = offer.result;
    struct text text = {0};
    add_terms(&text, choice, offer);
    if (result->trial->kind == KIND_POLICY) {
        char *label = policy_label(&choice->target, &result->rules.policies[0], choice->study.default_policy);
        text_addf(&text, ", the single policy could be %s, which", label);
        free(label);
    } else {
        text_add(&text, ", the function could have rules by which it");
    }
    text_addf(&text, " is %.3fx as fast overall (%.3f to %.3f).", result->score.value, result->score.low,
              result->score.high);
    add_losses(&text, choice, result);
    strings_add_owned(sentences, text_take(&text));
    if (result == choice->top && result != featured_policy(choice))
        evidence_claims(choice, result, sentences);
}

/* NAN unless the search timed it on the whole suite. */
static double searched_score(const struct choice *choice, const struct confirmed_result *result) {
    const struct evidence *evidence = &choice->evidence;
    double best = NAN;
    for (const struct record *record = evidence->records; record < evidence->records + evidence->count;
         record++) {
        const struct trial *trial = record->trial;
        if (trial->stage != STAGE_SEARCH || trial->status != STATUS_OK ||
            !evidence_counts(evidence, record) || strcmp(trial->policy, result->trial->policy) != 0)
            continue;
        struct score score = score_trial(trial, choice->target.space, &choice->suite);
        best = score.covered == result->score.covered ? fmax(best, score.value) : best;
    }
    return best;
}

/* Of the policies that promised more than is exported as one, and kept under half of their gain. */
static void add_vanished_gain(const struct choice *choice, struct strings *sentences) {
    const struct confirmed_result *fallen = NULL;
    double promised = 0;
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++) {
        double score = searched_score(choice, result);
        if (score > promised && is_worth_more(score, result) && is_worth_more(score, choice->policy) &&
            result->score.value - 1 < (score - 1) / 2) {
            fallen = result;
            promised = score;
        }
    }
    if (fallen)
        strings_add_owned(
            sentences,
            xformat("A gain did not hold: the policy of trial %lld scored %.3f in the search, and %.3f in "
                    "confirmation, which is what counts.",
                    (long long)fallen->trial->id, promised, fallen->score.value));
}

/* Or its absence would look like an oversight. */
static void add_idle_function(const struct choice *choice, struct strings *sentences) {
    const struct confirmed_result *best = best_of_kind(choice, KIND_DISPATCH);
    if (best && !choice_exported(choice) && !result_gains(best))
        strings_add_owned(
            sentences,
            xformat("Nor is a dispatching function clearly faster: the best scores %.3f (%.3f to %.3f).",
                    best->score.value, best->score.low, best->score.high));
}

static void add_wrong_policies(const struct choice *choice, struct strings *sentences) {
    size_t count = count_wrong_policies(choice);
    if (count)
        strings_add_owned(
            sentences,
            xformat("%zu %s wrong or unsafe, and will never be exported; `cubtune evidence %s` lists %s.",
                    count, count == 1 ? "policy was" : "policies were", choice->target.space->name,
                    count == 1 ? "it" : "them"));
}

/* Unasked, a candidate from the search is named only if it might be better than what is exported. */
static bool wants_avoider(const struct choice *choice, const struct search_summary *summary) {
    return summary && summary->avoided &&
           (summary->is_asked || (summary->avoider.policy && summary->avoider.stage == STAGE_SEARCH &&
                                  is_worth_more(summary->avoider_score.value, choice_exported(choice)) &&
                                  loss_of(summary->avoider_score.worst->speedup) <= choice->max_regression));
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
    if (choice->failure)
        strings_add_owned(sentences, xformat("FAILED in the last sweep: %s.", choice->failure));
    if (choice->shortfall == SHORT_OF_A_FUNCTION)
        strings_add(sentences,
                    "The sweep had too little time to try a dispatching function, which often gains "
                    "more than a single policy. Tune this target again with a larger budget.");
    if (choice->shortfall == SHORT_OF_CANDIDATES)
        strings_add(sentences,
                    "The sweep had time for only a few candidates, so a faster policy may well exist. "
                    "Tune this target again with a larger budget.");
    if (choice->shortfall == SHORT_OF_AN_ANSWER)
        strings_add(sentences,
                    "UNFINISHED: the sweep has not confirmed all that it found. The same `cubtune tune` "
                    "command goes on from here, and may gain more.");
    if (choice->function)
        add_function_verdict(choice, sentences);
    add_disturbance(choice->function, sentences);
    struct offer offers[MAX_OFFERS];
    size_t offer_count = list_offers(choice, offers);
    bool offers_top = false;
    for (size_t i = 0; i < offer_count; i++)
        offers_top |= offers[i].result == choice->top;
    add_policy_verdict(choice, offers_top, sentences);
    add_disturbance(choice->policy, sentences);
    add_idle_function(choice, sentences);
    if (choice_exported(choice) && target_changes_rounding(&choice->target))
        strings_add(
            sentences,
            "It combines items in another order than the default, so the last bits of a result can change. "
            "With -DCUBTUNE_KEEP_ROUNDING, a drop-in header leaves these calls alone.");
    for (size_t i = 0; i < offer_count; i++)
        add_offer(choice, offers[i], sentences);
    add_vanished_gain(choice, sentences);
    add_wrong_policies(choice, sentences);
    passed_over_claims(choice, sentences);
    if (wants_avoider(choice, summary))
        add_avoider(choice, summary, sentences);
}

void verdict_add_text(struct text *out, const struct choice *choice) {
    struct strings sentences = {0};
    char *title = describe_target(choice);
    struct text lines = {0};
    text_addf(&lines, "%s\n", title);
    verdict_sentences(choice, NULL, &sentences);
    for (size_t i = 0; i < sentences.count; i++) {
        text_add(&lines, "  * ");
        escape_plain(&lines, sentences.items[i]);
        text_add(&lines, "\n");
    }
    char *wrapped = wrap_text(lines.data, terminal_width());
    text_add(out, wrapped);
    free(wrapped);
    free(lines.data);
    strings_free(&sentences);
    free(title);
}
