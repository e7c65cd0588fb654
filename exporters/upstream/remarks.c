#include "exporters/upstream/remarks.h"

#include "exporters/evidence_claims.h"
#include "exporters/guard_claims.h"
#include "exporters/verdict.h"

#include <stdlib.h>
#include <string.h>

void caveats_of(const struct choice *choice, const struct cccl *cccl, struct strings *sentences) {
    const struct study *study = &choice->study;
    if (choice->target.arch != study->arch)
        strings_add_owned(sentences,
                          xformat("UNMEASURED on sm_%d: carried over from sm_%d, and only checked to compile "
                                  "and fit. The figures are for sm_%d.",
                                  choice->target.arch, (int)study->arch, (int)study->arch));
    if (cccl && strcmp(study->cccl_hash, cccl->hash.hex) != 0)
        strings_add_owned(
            sentences,
            xformat("UNMEASURED with this copy of CCCL: the figures are for another, of version %s.",
                    study->cccl_version));
    if (study->origin == ORIGIN_REPLAYED)
        strings_add(sentences, "REPLAYED: the figures come from a recording.");
    char *disturbance = describe_disturbance(choice->policy);
    if (disturbance)
        strings_add_owned(sentences, disturbance);
}

void checks_of(const struct choice *choice, struct strings *sentences) {
    const struct confirmed_result *result = choice->policy;
    if (result->trial->checks && *result->trial->checks)
        strings_add_owned(sentences, xformat("Checks: %s.", result->trial->checks));
    guard_claims(choice, result, sentences);
    evidence_claims(choice, result, sentences);
    if (choice_reason(choice, result))
        strings_add_owned(sentences, xformat("Loss accepted: %s", choice_reason(choice, result)));
    strings_add_owned(sentences, describe_provenance(choice, result->trial));
}

char *describe_rules(const struct choice *choice) {
    if (!choice->function)
        return NULL;
    char *gain = describe_result(choice, choice->function);
    char *text = xformat(
        "%s, and a selector sees no item count. Rules that choose a policy at run time, as in cubtune's "
        "header, give: %s",
        choice->policy ? "This is the best single policy" : "No single policy gains within the limit", gain);
    free(gain);
    return text;
}
