/* Policies by the names of CCCL's benchmarks, such as "ipt_19.tpb_512". Fields in which a policy differs from
 * what the labels build follow them: "ipt_19.tpb_512 with histogram.radix_bits=9,grid_constant=all". A space
 * that has no benchmark can give labels of its own, under [variant]. */
#pragma once

#include "tuner/space/policy.h"

/* It reads back as the same policy. The policy's text, if there are no labels. */
char *policy_variant_name(const struct target *target, const struct policy *policy);
/* Whether the text starts with a label. */
bool is_variant_name(const char *text);
/* The policy may hold enumerators that the space does not list. */
bool policy_of_variant(const struct target *target, const char *text, struct policy *policy,
                       struct error *error);
/* What --policy takes: a variant's name, which replaces the policy, or changes to it. */
bool policy_read(const struct target *target, const char *text, struct policy *policy, struct error *error);
