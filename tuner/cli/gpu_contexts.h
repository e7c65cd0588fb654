/* The GPUs, compilers and database that a command's options name. */
#pragma once

#include "tuner/cli/options.h"
#include "tuner/measure/target_session.h"

enum { MAX_JOBS = 512, MAX_SHARDS = 10000 };

/* Finds the toolchain for that architecture and starts the pool. Close the context after a failure too. */
bool gpu_context_open_compilers(struct gpu_context *context, const struct arguments *arguments, int arch,
                                struct error *error);
void gpu_context_close(struct gpu_context *context);

/* A context for each GPU of --device, with the compilers. The first owns what they share. */
bool gpu_contexts_open(struct gpu_context **contexts, size_t *count, const struct arguments *arguments,
                       struct error *error);
/* Only the GPUs, or a nominal sm_90 if there is none. */
bool gpu_contexts_foresee(struct gpu_context **contexts, size_t *count, const struct arguments *arguments,
                          struct error *error);
bool gpu_contexts_open_database(struct gpu_context *contexts, size_t count, const struct arguments *arguments,
                                struct error *error);
/* Accepts null, and what a failure has left. */
void gpu_contexts_close(struct gpu_context *contexts);
