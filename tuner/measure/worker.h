/* The process that loads builds and uses the GPU, so that a fault or hang costs one candidate.
 *
 * A request is complete in itself, and the worker only caches; any new worker can take over at any request.
 *
 *   {fixture, seed, library, cubin?, values?, axes, misalign, keep, untimed, timed, timeout, trace}
 *     -> {outcome, reason, in_setup, samples, temp_bytes, traffic_bytes, launches}
 *
 * `in_setup` means that the failure came before the subject ran. Workloads stay on the GPU if `keep` is set.
 */
#pragma once

#include "tuner/base/error.h"

void worker_serve(void);

/* `cubtune __describe LIBRARY ARCH`: prints the default that a build holds. Returns the exit status. */
int worker_print_default(const char *library, int arch);
/* Asks such a process. */
char *worker_describe_default(const char *library, int arch, struct error *error);
