#include "exporters/offers.h"

#include <math.h>

/* A smaller gain is within what two confirmations of one policy differ by. */
static const double least_gain = 0.015;
/* Nobody takes a loss above this, or one that exceeds the limit by more than twice the gain. */
static const double greatest_loss = 0.5;
static const double loss_per_gain = 2;

static double gain_over(double score, const struct confirmed_result *rival) {
    return score / (rival ? rival->score.value : 1) - 1;
}

bool is_worth_more(double score, const struct confirmed_result *rival) {
    return gain_over(score, rival) >= least_gain;
}

static struct offer offer_of(const struct choice *choice, const struct confirmed_result *result) {
    const bool is_policy = result->trial->kind == KIND_POLICY;
    const struct confirmed_result *rival = is_policy ? choice->policy : choice_exported(choice);
    if ((result->standing != STANDING_OVER_LIMIT && result->standing != STANDING_TOO_MANY_POLICIES) ||
        !is_worth_more(result->score.value, rival) ||
        (is_policy && rival && result->coverage < rival->coverage) ||
        (!is_policy && result->standing == STANDING_OVER_LIMIT &&
         result->rules.policy_count >= choice->max_policies))
        return (struct offer){0};
    if (result->standing == STANDING_TOO_MANY_POLICIES)
        return (struct offer){result, false, false};
    guard_set culprits = guarding_culprits(&result->guarding, &choice->limits);
    double bearable =
        fmin(greatest_loss, choice->max_regression + loss_per_gain * gain_over(result->score.value, rival));
    struct offer offer = {result, culprits && culprits != guards_all(choice->target.space),
                          result->on_front && result->loss <= bearable};
    return offer.by_guard || offer.by_limit ? offer : (struct offer){0};
}

/* The best by guards, the best by a limit, and the one that asks least, if that is under half as much. */
static size_t list_of_kind(const struct choice *choice, enum kind kind, struct offer *offers) {
    struct offer more_policies = {0};
    struct offer least = {0};
    struct offer by_limit = {0};
    struct offer by_guard = {0};
    for (const struct confirmed_result *result = choice->results;
         result < choice->results + choice->result_count; result++) {
        struct offer offer = result->trial->kind == kind ? offer_of(choice, result) : (struct offer){0};
        if (offer.result && !offer.by_guard && !offer.by_limit && !more_policies.result)
            more_policies = offer;
        if (offer.by_guard && !by_guard.result)
            by_guard = offer;
        if (offer.by_limit && !by_limit.result)
            by_limit = offer;
        else if (offer.by_limit && result->loss < by_limit.result->loss / 2)
            least = offer;
    }
    const struct offer picked[] = {more_policies, least, by_limit, by_guard};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(picked); i++) {
        bool is_new = picked[i].result != NULL;
        for (size_t j = 0; j < i; j++)
            is_new &= picked[j].result != picked[i].result;
        if (is_new)
            offers[count++] = picked[i];
    }
    return count;
}

size_t list_offers(const struct choice *choice, struct offer offers[MAX_OFFERS]) {
    size_t count = list_of_kind(choice, KIND_DISPATCH, offers);
    return count + list_of_kind(choice, KIND_POLICY, offers + count);
}
