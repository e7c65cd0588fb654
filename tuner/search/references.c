#include "tuner/search/references.h"

#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void references_init(struct references *references, struct target_session *session) {
    *references =
        (struct references){session, xcalloc(session->suite->count, sizeof(struct reference)), false};
}

void references_forget(struct references *references) {
    for (size_t i = 0; references->items && i < references->session->suite->count; i++)
        outcome_free(&references->items[i].recent);
}

void references_free(struct references *references) {
    references_forget(references);
    free(references->items);
    *references = (struct references){0};
}

static bool time_default(struct target_session *session, struct batch batch, struct outcome *outcome,
                         struct error *error) {
    return session_run_default(session, batch, outcome, error) &&
           (outcome->status == STATUS_OK ||
            FAIL(error, EXIT_ENVIRONMENT, "the GPU's memory ran out: %s", outcome->reason));
}

/* By more than a few samples scatter, however short the run. */
static bool has_moved(const struct samples *before, const struct samples *latest) {
    double centre = samples_centre(before);
    return fabs(samples_centre(latest) - centre) > 0.15 * centre + 2e-6;
}

bool reference_refresh(struct references *references, size_t workload, struct batch batch, bool urgent,
                       struct error *error) {
    struct reference *reference = &references->items[workload];
    struct samples *recent = &reference->recent.samples;
    size_t window = 5 * (size_t)batch.timed;
    double lifetime = urgent ? 0 : fmin(fmax(0.5, 400 * batch.expected_seconds), 20);
    if (recent->count && now() - reference->taken_at < lifetime)
        return true;
    if (!recent->count)
        batch.timed *= batch.expected_seconds < CHEAP_SECONDS ? 5 : 2;
    struct outcome outcome;
    bool ok = time_default(references->session, batch, &outcome, error);
    if (ok && has_moved(recent, &outcome.samples)) { /* Once may be an outlier. */
        outcome_free(&outcome);
        ok = time_default(references->session, batch, &outcome, error);
        if (ok && has_moved(recent, &outcome.samples)) {
            references->has_drifted = true;
            recent->count = 0;
        }
    }
    if (ok) {
        samples_add(recent, &outcome.samples);
        if (recent->count > window) {
            memmove(recent->items, recent->items + recent->count - window, window * sizeof *recent->items);
            recent->count = window;
        }
        reference->recent.temp_bytes = outcome.temp_bytes;
        reference->recent.traffic_bytes = outcome.traffic_bytes;
        reference->taken_at = now();
    }
    outcome_free(&outcome);
    return ok;
}
