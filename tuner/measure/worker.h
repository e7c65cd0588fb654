/* The process that loads builds and uses the GPU, so that a fault or hang costs one candidate.
 *
 * A request is complete in itself, and the worker only caches; any new worker can take over at any request.
 *
 *   {fixture, seed, library, entry, selector?, cubin?, values?, axes, misalign, keep, untimed, timed,
 * timeout, trace, sabotage, grids}
 *     -> {outcome, reason, in_setup, samples, temp_bytes, traffic_bytes, launches, outputs, grids}
 *
 * `in_setup` means that the failure came before the subject ran. Workloads stay on the GPU if `keep` is set.
 */
#pragma once

void worker_serve(void);

/* An input that takes longer than this to make lasts for several passes. */
#define COSTLY_WORKLOAD_SECONDS 0.1
enum { COSTLY_WORKLOAD_PASSES = 3 };
