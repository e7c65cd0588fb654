/* The choices that the options of `report`, `export` and `reconfirm` ask for. */
#pragma once

#include "tuner/choice/choices.h"
#include "tuner/cli/common.h"

struct selection {
    struct catalog catalog;
    struct choices_request request;
    struct db *db;
    struct choices choices;
    struct cccl cccl; /* Of --cccl, if that chooses the results. */
    struct arena texts;
};

/* Fails if an architecture that is asked for has no results and none are carried over, or if a carried policy
 * does not compile or fit there. Close the selection after a failure too. */
bool selection_open(struct selection *selection, const struct arguments *arguments, enum db_access access,
                    struct error *error);
/* For a command whose --cccl names what to measure with, rather than which results to read. */
bool selection_open_any_cccl(struct selection *selection, const struct arguments *arguments,
                             struct error *error);
/* A target that has no results with the CCCL of --cccl gets those of another. */
bool selection_open_preferring_cccl(struct selection *selection, const struct arguments *arguments,
                                    struct error *error);
/* Every target in the database, with the same preferences. */
bool selection_open_all(struct selection *selection, const struct arguments *arguments,
                        bool only_prefers_cccl, struct error *error);
void selection_close(struct selection *selection);
