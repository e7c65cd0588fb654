#include "tuner/choice/carry.h"

#include "tuner/compile/builder.h"

#include <stdlib.h>

static bool check_build(const struct builder *builder, const struct policy *policy, const struct build *build,
                        struct error *error) {
    const struct target *target = builder->target;
    struct pool *pool = builder->pool;
    struct trial trial =
        trial_new(STAGE_CONFIRM, KIND_POLICY, ROUTE_NVCC, policy_text(target->space, policy));
    const struct formula *broken = policy_violation(target, policy, error);
    if (broken)
        error_set(error, EXIT_FINDING, "it breaks the constraint %s: %s", broken->name, broken->text);
    else if (pool_await(pool, build, error) && pool_is_sound(pool, error) &&
             !builder_judge(builder, build, policy, &trial))
        error_set(error, EXIT_FINDING, "%s", trial.reason);
    if (error->status)
        error_locate(error, "can't carry %s %s over to sm_%d: %s", target->space->name, target->type->name,
                     target->arch, trial.policy);
    else
        note("  fits: %lld registers, %lld bytes of shared memory, %lld bytes of spills",
             (long long)trial.registers, (long long)trial.shared_bytes, (long long)trial.spill_bytes);
    trial_free(&trial);
    return !error->status;
}

bool carry_check(const struct choice *choice, struct pool *pool, struct error *error) {
    const struct confirmed_result *results[] = {choice->policy, choice->function};
    const struct policy *policies[MAX_RULE_POLICIES + 1];
    struct build *builds[MAX_RULE_POLICIES + 1];
    size_t count = 0;
    struct builder builder;
    note("%s %s: compiling the policies of sm_%d for sm_%d", choice->target.space->name,
         choice->target.type->name, (int)choice->study.arch, choice->target.arch);
    bool ok = builder_open(&builder, pool, &choice->target, 0, error);
    for (size_t i = 0; ok && i < COUNT_OF(results); i++) {
        for (size_t j = 0; results[i] && j < results[i]->rules.policy_count; j++) {
            policies[count] = &results[i]->rules.policies[j];
            if (count && policy_equal(policies[count], policies[0]))
                continue;
            builds[count] = builder_submit_policy(&builder, policies[count], ROUTE_NVCC);
            count++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        ok = ok && check_build(&builder, policies[i], builds[i], error);
        pool_release(pool, builds[i]);
    }
    builder_close(&builder);
    return ok;
}
