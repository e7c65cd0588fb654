/* What a header and a report say of evidence that disagrees, is missing, or was not used. */
#pragma once

#include "tuner/choice/choice.h"

/* Appends sentences on one result. They hold no numbers of rows, which differ from one database to the next.
 */
void evidence_claims(const struct choice *choice, const struct confirmed_result *result,
                     struct strings *sentences);
/* Appends sentences on the results that the choice has passed over. */
void passed_over_claims(const struct choice *choice, struct strings *sentences);
