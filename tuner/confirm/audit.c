#include "tuner/confirm/audit.h"

#include "tuner/stats/score.h"

/* If one input in fifty lost, 200 would show it 98 times in 100. The rest make up for inputs that can't be
 * run and for regions that an export gives back. */
enum { AUDIT_INPUTS = 240 };

double audit_seconds(const struct lab *lab) {
    return AUDIT_INPUTS * settle_seconds(lab, 1) + 2 * lab->startup_seconds;
}

bool audit_rules(struct hunt *hunt, const struct rules *rules, struct subject subject, struct trial *trial,
                 struct error *error) {
    struct lab *lab = hunt->contest.lab;
    struct contest contest;
    double start = now();
    contest_init(&contest, lab);
    for (size_t turn = 0; turn < 2 * (size_t)AUDIT_INPUTS && contest.workload_count < AUDIT_INPUTS; turn++) {
        struct workload input;
        if (hunt_draw(hunt, &rules->items[turn % rules->count], &input))
            contest_add_workload(&contest, &input);
    }
    contest_add_entrant(&contest, subject, trial);
    gpu_renew(&lab->gpu);
    settle_all(&contest, &hunt->limits, error);
    trial->wall_seconds = now() - start;
    contest_free(&contest);
    return !error->status;
}

const struct measurement *loss_beyond(const struct limits *limits, const struct trial *trial) {
    const struct measurement *worst = NULL;
    for (const struct measurement *measurement = trial->measurements;
         measurement < trial->measurements + trial->measurement_count; measurement++) {
        struct workload workload;
        if (workload_parse(limits->space, measurement->workload, &workload, &(struct error){0}) &&
            loss_of(measurement->speedup) > limit_at(limits, &workload) &&
            (!worst || measurement->speedup < worst->speedup))
            worst = measurement;
    }
    return worst;
}
