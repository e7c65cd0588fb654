#include "tuner/confirm/audit.h"

#include "tuner/stats/score.h"

double audit_seconds(const struct target_session *session) {
    return inputs_worth_timing(session) * settle_seconds(session, 1) + 2 * session->renewal_seconds;
}

bool audit_rules(struct hunt *hunt, const struct rules *rules, struct subject subject, struct trial *trial,
                 struct error *error) {
    struct target_session *session = hunt->paired.session;
    struct paired_timing paired;
    size_t wanted = (size_t)inputs_worth_timing(session);
    double start = session_clock(session);
    paired_timing_init(&paired, session);
    for (size_t turn = 0; turn < 2 * wanted && paired.workload_count < wanted; turn++) {
        struct workload input;
        if (hunt_draw(hunt, &rules->items[turn % rules->count], &input))
            paired_timing_add_workload(&paired, &input);
    }
    paired_timing_add_entry(&paired, subject, trial);
    gpu_renew(&session->gpu);
    settle_all(&paired, &hunt->limits, error);
    trial->wall_seconds = session_clock(session) - start;
    paired_timing_free(&paired);
    return !error->status;
}

const struct measurement *loss_beyond(const struct limits *limits, const struct rules *rules,
                                      const struct trial *trial) {
    const struct measurement *worst = NULL;
    for (const struct measurement *measurement = trial->measurements;
         measurement < trial->measurements + trial->measurement_count; measurement++) {
        struct workload workload;
        if (workload_parse(limits->space, measurement->workload, &workload, &(struct error){0}) &&
            rules_choose(rules, &workload) < rules->policy_count &&
            loss_of(measurement->speedup) > limit_at(limits, &workload) &&
            (!worst || measurement->speedup < worst->speedup))
            worst = measurement;
    }
    return worst;
}
