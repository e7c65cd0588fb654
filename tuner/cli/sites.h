/* The GPUs, compilers and database that a command's options name. */
#pragma once

#include "tuner/cli/options.h"
#include "tuner/measure/lab.h"

enum { MAX_JOBS = 512, MAX_SHARDS = 10000 };

/* Finds the toolchain for that architecture and starts the pool. Close the site after a failure too. */
bool site_open_compilers(struct site *site, const struct arguments *arguments, int arch, struct error *error);
void site_close(struct site *site);

/* A site for each GPU of --device, with the compilers. The first owns what they share. */
bool sites_open(struct site **sites, size_t *count, const struct arguments *arguments, struct error *error);
/* Only the GPUs, or a nominal sm_90 if there is none. */
bool sites_foresee(struct site **sites, size_t *count, const struct arguments *arguments,
                   struct error *error);
bool sites_open_database(struct site *sites, size_t count, const struct arguments *arguments,
                         struct error *error);
/* Accepts null, and what a failure has left. */
void sites_close(struct site *sites);
