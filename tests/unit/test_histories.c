/* Random histories of tunes, benches, mishaps, merges and upgrades on three hosts. What is then exported is
 * held against a plain restatement of docs/evidence.md. `test_histories FIRST COUNT` tries other seeds. */
#include "tests/unit/check.h"

#include "db/merge.h"
#include "exporters/header.h"
#include "tuner/base/files.h"
#include "tuner/base/rng.h"
#include "tuner/choice/choice.h"
#include "tuner/choice/consent.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HOSTS = 3, FILES = HOSTS + 2, POLICIES = 3, WORKLOADS = 4, STEPS = 24, MOST_EVENTS = 64 };

static char *const policies[POLICIES] = {"threads=128,items=4,flaw=none", "threads=512,items=4,flaw=none",
                                         "threads=1024,items=4,flaw=none"};
static char *const workloads[WORKLOADS] = {"elements=2^16,bins=32", "elements=2^16,bins=2048",
                                           "elements=2^20,bins=32", "elements=2^20,bins=2048"};
static const struct {
    char *axes;
    unsigned workloads;
} suites[] = {{"elements=2^16,2^20;bins=32,2048", 0xf},
              {"elements=2^16,2^20;bins=2048", 0xa},
              {"elements=2^20;bins=32", 0x4}};
static char *const uuids[] = {"GPU-0", "GPU-1", "GPU-2"};
static char *const models[] = {"Model A", "Model A", "Model B"};
static char *const cccls[] = {"3.5.0", "3.6.0"};

/* A stored trial. Sets of these are bits. */
struct event {
    size_t policy, gpu, cccl;
    enum stage stage;
    enum status status;
    bool is_tuned, is_disturbed;
    double speedups[WORKLOADS]; /* Zero where it was not timed. */
    uint64_t earlier;           /* What its database held. */
};

struct host {
    struct db *db;
    char *path;
    size_t cccl;
    bool has_new_compiler;
    uint64_t held, lifted;
    unsigned accepted[2]; /* By CCCL: policies that have had consent. */
};

struct world {
    uint64_t seed;
    struct rng rng;
    struct space *space;
    struct host hosts[FILES]; /* The last two merge all the others. */
    struct event events[MOST_EVENTS];
    size_t count;
    bool has_guards;
    struct error error;
};

static uint64_t first_seed = 1;
static uint64_t seed_count = 45;
static size_t exports, refusals;

static void require(const struct world *world, bool holds, const char *what) {
    if (!holds || world->error.status)
        fail_msg("seed %llu: %s", (unsigned long long)world->seed,
                 world->error.status ? world->error.message : what);
}

static bool one_in(struct world *world, size_t count) {
    return rng_below(&world->rng, count) == 0;
}

static bool has(uint64_t set, size_t member) {
    return set >> member & 1U;
}

static struct event draw_event(struct world *world, struct event event, unsigned timed) {
    event.stage = world->has_guards && one_in(world, 5) ? STAGE_GUARD : STAGE_CONFIRM;
    event.status = one_in(world, 25) ? STATUS_WRONG : one_in(world, 10) ? STATUS_SKIPPED : STATUS_OK;
    for (size_t i = 0; event.status == STATUS_OK && i < WORKLOADS; i++)
        if (has(timed, i))
            event.speedups[i] = (one_in(world, 9) ? 0.85 : 1.1) + 0.1 * rng_unit(&world->rng);
    return event;
}

/* The clock is set at random. */
static void store_event(struct world *world, struct host *host, const struct run *run, struct event event) {
    struct trial trial = trial_new(event.stage, KIND_POLICY, ROUTE_NVCC, xstrdup(policies[event.policy]));
    trial.status = event.status;
    trial.reason = xformat("%zu", world->count);
    trial.measured_at = xformat("%zu-01-01T00:00:00Z", 2000 + rng_below(&world->rng, 50));
    for (size_t i = 0; i < WORKLOADS; i++) {
        const double speedup = event.speedups[i];
        if (speedup > 0)
            *APPEND(trial.measurements, trial.measurement_count) =
                (struct measurement){xstrdup(workloads[i]),
                                     1 / speedup,
                                     1,
                                     speedup,
                                     0.995 * speedup,
                                     1.005 * speedup,
                                     .other_processes = event.is_disturbed};
    }
    db_add_trial(host->db, run, &trial, &world->error);
    trial_free(&trial);
    event.earlier = host->held;
    host->held |= UINT64_C(1) << world->count;
    world->events[world->count++] = event;
}

static void measure(struct world *world, struct host *host) {
    const size_t suite = rng_below(&world->rng, COUNT_OF(suites));
    struct event event = {.gpu = rng_below(&world->rng, COUNT_OF(uuids)), .cccl = host->cccl};
    event.is_tuned = !one_in(world, 3);
    event.is_disturbed = one_in(world, 6);
    const unsigned fitting = one_in(world, 6) && suites[suite].workloads & 0x3 ? 0x3 : 0xf;
    struct study study = {.algorithm = "simulated",
                          .type = "I32",
                          .offset_type = "I32",
                          .operation = "",
                          .arch = 90,
                          .axes = suites[suite].axes,
                          .gpu_uuid = uuids[event.gpu],
                          .gpu_name = models[event.gpu],
                          .driver = "580",
                          .compiler = host->has_new_compiler ? "13.5" : "13.0",
                          .cccl_version = cccls[host->cccl],
                          .cccl_hash = cccls[host->cccl],
                          .adapter_hash = one_in(world, 4) ? "edited" : "first",
                          .default_policy = "threads=256,items=8,flaw=none"};
    struct run run = {
        .command = event.is_tuned ? "tune" : "bench", .arguments = "", .space_text = "", .weights = ""};
    require(world, db_begin_run(host->db, &study, &run, &world->error), "");
    for (event.policy = 0; event.policy < POLICIES && world->count < MOST_EVENTS; event.policy++)
        if (one_in(world, 2))
            store_event(world, host, &run, draw_event(world, event, suites[suite].workloads & fitting));
}

static void merge(struct world *world, struct host *into, const struct host *from) {
    struct db *source = db_open(from->path, DB_UNTOUCHED, &world->error);
    require(world, source && db_merge(into->db, &source, 1, &(struct merged){0}, &world->error), "");
    db_close(source);
    into->held |= from->held;
    into->lifted |= from->lifted;
    for (size_t i = 0; i < COUNT_OF(cccls); i++)
        into->accepted[i] |= from->accepted[i];
}

/* False if the host has no study of that CCCL, which may be null for any. */
static bool load(struct world *world, const struct host *host, const char *cccl, const char *reason,
                 struct choice *choice) {
    const struct filter filter = {.cccl_hash = cccl};
    const struct preferences preferences = {reason ? 0.25 : NAN, 1, .studies = &filter, .reason = reason};
    struct studies targets = {0};
    *choice = (struct choice){0};
    bool ok = evidence_list_targets(host->db, &filter, &targets, &world->error) && targets.count &&
              choice_load(choice, host->db, targets.items, world->space, preferences, &world->error);
    require(world, true, "");
    studies_free(&targets);
    return ok;
}

static size_t number_of(const struct confirmed_result *result) {
    size_t number = 0;
    while (strcmp(policies[number], result->trial->policy) != 0)
        number++;
    return number;
}

static void accept_loss(struct world *world, struct host *host) {
    struct choice choice;
    if (load(world, host, cccls[host->cccl], "accepted", &choice) && choice_reason(&choice, choice.policy)) {
        consent_store(host->db, &(const struct choice *){&choice}, 1, true, &world->error);
        host->accepted[host->cccl] |= 1U << number_of(choice.policy);
    }
    choice_free(&choice);
}

static void lift_trial(struct world *world, struct host *host) {
    struct choice choice;
    const size_t event = rng_below(&world->rng, world->count + 1);
    load(world, host, NULL, NULL, &choice);
    for (size_t i = 0; i < choice.evidence.count && !has(host->lifted, event); i++) {
        int64_t id = choice.evidence.records[i].trial->id;
        if (strtoul(choice.evidence.records[i].trial->reason, NULL, 10) == event &&
            db_lift(host->db, &(struct ids){&id, 1}, &(struct ids){0}, "lifted", &world->error))
            host->lifted |= UINT64_C(1) << event;
    }
    choice_free(&choice);
}

static void take_step(struct world *world) {
    struct host *host = &world->hosts[rng_below(&world->rng, HOSTS)];
    const struct host *other = &world->hosts[rng_below(&world->rng, HOSTS)];
    const size_t what = rng_below(&world->rng, 20);
    if (what < 3 && host != other)
        merge(world, host, other);
    else if (what == 3)
        host->cccl = !host->cccl;
    else if (what == 4)
        host->has_new_compiler = true;
    else if (what == 5)
        accept_loss(world, host);
    else if (what == 6)
        lift_trial(world, host);
    else
        measure(world, host);
}

static bool counts(const struct world *world, const struct host *host, size_t event, size_t policy,
                   size_t cccl) {
    return has(host->held & ~host->lifted, event) && world->events[event].policy == policy &&
           world->events[event].cccl == cccl;
}

static bool is_replaced(const struct world *world, const struct host *host, size_t event, size_t workload) {
    const struct event *old = &world->events[event];
    for (size_t i = 0; i < world->count; i++) {
        const struct event *new = &world->events[i];
        bool is_no_worse = new->stage <= old->stage && new->is_disturbed <= old->is_disturbed;
        bool is_better = new->stage < old->stage || new->is_disturbed < old->is_disturbed;
        if (counts(world, host, i, old->policy, old->cccl) && new->speedups[workload] > 0 && is_no_worse &&
            strcmp(models[new->gpu], models[old->gpu]) == 0 &&
            (is_better || (new->gpu == old->gpu && has(new->earlier, event))))
            return true;
    }
    return false;
}

/* Zero if it is barred. */
static double lowest_known(const struct world *world, const struct host *host, size_t policy, size_t cccl) {
    double lowest = INFINITY;
    for (size_t i = 0; i < world->count; i++) {
        if (!counts(world, host, i, policy, cccl))
            continue;
        lowest = world->events[i].status == STATUS_WRONG ? 0 : lowest;
        for (size_t j = 0; j < WORKLOADS; j++)
            if (world->events[i].speedups[j] > 0 && !is_replaced(world, host, i, j))
                lowest = fmin(lowest, world->events[i].speedups[j]);
    }
    return lowest;
}

static bool has_sound_winner(const struct world *world, const struct host *host, size_t cccl) {
    for (size_t i = 0; i < world->count; i++) {
        const struct event *event = &world->events[i];
        if (event->is_tuned && event->status == STATUS_OK && counts(world, host, i, event->policy, cccl) &&
            lowest_known(world, host, event->policy, cccl) > 1)
            return true;
    }
    return false;
}

static void check_export(struct world *world, const struct host *host, size_t cccl) {
    struct choice choice;
    if (load(world, host, cccls[cccl], NULL, &choice) && choice.policy) {
        const size_t policy = number_of(choice.policy);
        const double lowest = lowest_known(world, host, policy, cccl);
        require(world, lowest > 0, "a barred policy is exported");
        require(world, lowest > 1 || has(host->accepted[cccl], policy),
                "a known loss is exported without consent");
        require(world, fabs(lowest - lowest_speedup(choice.policy->loss)) < 1e-9,
                "the worst that is told is not the worst known");
        exports++;
    } else {
        /* A policy that never met a guard rightly makes way for a better one that the guards have brought
         * down. */
        require(world, world->has_guards || !has_sound_winner(world, host, cccl), "a winner is hidden");
        refusals++;
    }
    choice_free(&choice);
}

static char *header_of(struct world *world, const struct host *host, const char *cccl) {
    struct choice choice;
    char *text = load(world, host, cccl, NULL, &choice)
                     ? header_text(&(const struct choice *){&choice}, 1, &world->error)
                     : xstrdup("");
    choice_free(&choice);
    return text;
}

static void check_order_of_merging(struct world *world) {
    struct host *forward = &world->hosts[HOSTS];
    struct host *backward = &world->hosts[HOSTS + 1];
    const char *const asked[] = {NULL, cccls[0], cccls[1]};
    for (size_t i = 0; i < HOSTS; i++) {
        merge(world, forward, &world->hosts[i]);
        merge(world, backward, &world->hosts[HOSTS - 1 - i]);
    }
    merge(world, backward, &world->hosts[1]);
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        char *one = header_of(world, forward, asked[i]);
        char *other = header_of(world, backward, asked[i]);
        require(world, one && other && strcmp(one, other) == 0, "the order of merging changes the header");
        free(one);
        free(other);
    }
}

static void live_history(struct space *space, const char *folder, uint64_t seed) {
    struct world world = {seed, {seed}, space, .has_guards = seed % 3 == 0};
    for (struct host *host = world.hosts; host < world.hosts + FILES; host++) {
        host->path = xformat("%s/%td.db", folder, host - world.hosts);
        host->db = db_open(host->path, DB_CREATE, &world.error);
    }
    for (int i = 0; i < STEPS; i++) {
        require(&world, true, "");
        take_step(&world);
    }
    check_order_of_merging(&world);
    for (struct host *host = world.hosts; host < world.hosts + FILES; host++) {
        for (size_t cccl = 0; cccl < COUNT_OF(cccls); cccl++)
            check_export(&world, host, cccl);
        db_close(host->db);
        unlink(host->path);
        free(host->path);
    }
}

TEST(test_exports_follow_the_rules_after_any_history) {
    struct error error = {0};
    char folder[] = "/tmp/cubtune-histories-XXXXXX";
    char *path = data_path("tests/sim/simulated.ini");
    struct space *space = space_load(path, &error);
    assert_non_null(space);
    assert_non_null(mkdtemp(folder));
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        live_history(space, folder, seed);
    assert_true(exports > seed_count && refusals > seed_count);
    rmdir(folder);
    space_free(space);
    free(path);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_exports_follow_the_rules_after_any_history)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
