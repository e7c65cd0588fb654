/* All the builds of one target. Needs no GPU. */
#pragma once

#include "tuner/compile/pool.h"
#include "tuner/compile/ptxas.h"
#include "tuner/compile/signatures.h"
#include "tuner/compile/sources.h"

struct builder {
    struct pool *pool;
    const struct target *target;
    bool device_only;
    struct sources sources;
    struct overlay for_host; /* Of the NVRTC route. */
    struct overlay for_nvrtc;
    struct build *fixture; /* CUB's default, with the fixture. */
    struct build *host;    /* The host side of the NVRTC route. */
    struct build *headers;
    struct strings kernel_names;
    struct policy default_policy;
};

enum builder_needs {
    BUILDER_FIXTURE = 1,
    BUILDER_NVRTC = 2,
    BUILDER_WARM_HEADERS = 4, /* Precompile NVRTC's headers meanwhile. */
    BUILDER_DEVICE_ONLY = 8,  /* nvcc makes cubins, which takes a third of the time. Nothing can be run. */
};

/* Makes the builds that are needed, and reads CUB's default from one of them. Close after a failure too. */
bool builder_open(struct builder *builder, struct pool *pool, const struct target *target, unsigned needs,
                  struct error *error);
/* builder_open() for a route. One that rests on a space's edits gives way to nvcc's if it does not work, as
 * with another CCCL or with a user's types that NVRTC doesn't know. `needs` are those of the NVRTC route. */
bool builder_open_route(struct builder *builder, struct pool *pool, const struct target *target,
                        enum route *route, unsigned needs, struct error *error);
/* Only starts those builds. Once they are done, opening another builder of the target finds them cached. */
bool builder_begin(struct builder *builder, struct pool *pool, const struct target *target, unsigned needs,
                   struct error *error);
void builder_wait(const struct builder *builder);
/* For measuring candidates that are built by this route. */
unsigned builder_needs_of(enum route route);
void builder_close(struct builder *builder);

/* The plain names and the signatures of the kernels that depend on the policy. The builder must have a build.
 */
bool builder_signatures(const struct builder *builder, struct strings *kernels, struct signatures *signatures,
                        struct error *error);
/* A policy whose setting fails this does not compile. */
bool builder_check_grid_setting(const struct builder *builder, int64_t setting, struct error *error);

/* The caller releases these to the pool. A null policy, by nvcc, is CUB's default with no fixture. */
struct build *builder_submit_policy(const struct builder *builder, const struct policy *policy,
                                    enum route route);
/* For the search: the build may hold up to `per_build` candidates, which share the cost of reading CUB. */
struct build *builder_submit_candidate(const struct builder *builder, const struct policy *policy,
                                       enum route route, size_t per_build);
/* builder_submit_policy() by nvcc, as that kind of program would be built. The build may hold up to
 * `per_build` policies, if they are submitted together. */
struct build *builder_submit_in_mode(const struct builder *builder, const struct policy *policy,
                                     enum build_mode mode, size_t per_build);
/* The adapter calls the dispatching function of this exported header. */
struct build *builder_submit_exported(const struct builder *builder, const char *header);

/* CUB's default as "name=value,...", from any of nvcc's builds. It ends in "and more" if the space lacks a
 * field. */
char *build_default_text(const struct build *build, struct error *error);

/* Copies a finished build's cost and resources into a trial, or fails the trial. CUB ignores a selector of
 * the wrong type, so a build in which no kernel's name holds `selector` fails too. Returns whether it can
 * run. */
bool build_into_trial(const struct build *build, const char *selector, struct trial *trial);
/* The same for a policy's build. It also fails if CUB has silently put a smaller policy in that one's place.
 */
bool builder_judge(const struct builder *builder, const struct build *build, const struct policy *policy,
                   struct trial *trial);
