/* What a maintainer is told of a policy, beside its figures. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/compile/toolchain.h"

/* Appends why the figures of the choice's policy may not hold in this copy of CCCL, which may be null. */
void caveats_of(const struct choice *choice, const struct cccl *cccl, struct strings *sentences);
/* Appends what was checked, and with which GPU and toolchain. */
void checks_of(const struct choice *choice, struct strings *sentences);
/* What rules at run time would add. Null if none are confirmed. */
char *describe_rules(const struct choice *choice);
