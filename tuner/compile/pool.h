/* Runs nvcc and NVRTC on all cores. Whoever waits for anything calls pool_pump(), which keeps them at work.
 */
#pragma once

#include "tuner/compile/build.h"

struct pool;

/* For a wait in a loop: a stop is seen within a moment, at no cost worth measuring. */
#define POLL_SECONDS 0.25

/* The toolkit and CCCL must outlive the pool. */
struct pool *pool_open(const struct toolkit *toolkit, const struct cccl *cccl, size_t jobs,
                       struct error *error);
void pool_close(struct pool *pool);
size_t pool_jobs(const struct pool *pool);
const struct cccl *pool_cccl(const struct pool *pool);
const char *pool_scratch(const struct pool *pool);

/* Builds start in the order submitted, but a search's candidates after all others; those that may share a
 * build, at the next pool_pump(). The caller owns the result, and gives it back with pool_release(). */
struct build *pool_submit(struct pool *pool, const struct build_request *request);
/* Cancels the build if need be. Accepts null. */
void pool_release(struct pool *pool, struct build *build);
/* Waits up to `seconds` for a build to end or for `socket`, unless that is negative, to become readable. */
void pool_pump(struct pool *pool, int socket, double seconds);
/* Returns whether the build succeeded; false too if a stop was requested first. */
bool pool_wait(struct pool *pool, const struct build *build);
/* Waits likewise, and returns whether the build has ended, well or not. A stop is the error. */
bool pool_await(struct pool *pool, const struct build *build, struct error *error);
size_t pool_waiting(const struct pool *pool);
size_t pool_idle_jobs(const struct pool *pool);
/* False once the pool can't work, as when the disk is full. Builds that failed since then are not to blame.
 */
bool pool_is_sound(const struct pool *pool, struct error *error);
