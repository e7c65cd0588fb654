/* The C++ that the compilers are given for a target, from the templates under kernels/. */
#pragma once

#include "db/records.h"
#include "tuner/space/policy.h"

struct sources {
    const struct target *target;
    char *templates[4];
    char *adapter;
};

enum variant {
    VARIANT_PLAIN,    /* The adapter with CUB's default. */
    VARIANT_FIXTURE,  /* The same, with the fixture. */
    VARIANT_RUNTIME,  /* The host side of the NVRTC route. */
    VARIANT_CONSTANT, /* The adapter, for selectors that follow. */
    VARIANT_KERNELS,  /* For NVRTC: the kernels, for selectors that follow. */
};

/* Free the sources after a failure too. */
bool sources_load(struct sources *sources, const struct target *target, struct error *error);
void sources_free(struct sources *sources);

char *source_of(const struct sources *sources, enum variant variant);
/* The adapter calls the dispatching function of this exported header. */
char *source_with_header(const struct sources *sources, const char *header);
char *source_of_selector(const struct sources *sources, const char *selector, const struct policy *policy,
                         enum route route);
