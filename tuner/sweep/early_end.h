/* When more search is unlikely to pay. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/search/search.h"
#include "tuner/sweep/assignment.h"
#include "tuner/sweep/settings.h"

/* A search whose length the user has fixed runs in full. */
bool may_end_early(const struct settings *settings);
/* Why the search should end now, or null. A replay has no session. */
const char *early_end_of(const struct settings *settings, const struct assignment *assignment,
                         const struct search *search, const struct target_session *session);
