/* A patch for a CCCL tree that gives kernels their winning grid-constant settings, on the measured
 * architectures only, and adds a header with the policies that go with those. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/compile/signatures.h"

/* A choice, and the plain names of the kernels that its policy is for. */
struct patch_target {
    const struct choice *choice;
    struct strings kernels;
    bool is_chosen; /* It was asked for. The others may share its kernels. */
};

/* Null, with a finding, if no setting is worth a patch. `scratch` is a folder for temporary files. */
char *patch_text(const struct patch_target *targets, size_t count, const struct signatures *signatures,
                 const struct cccl *cccl, const char *scratch, struct error *error);
