/* Times the very code that would be exported on fresh guard inputs, which played no part in choosing it. */
#pragma once

#include "tuner/confirm/hunt.h"

/* The subject is the build of these rules. Outputs are checked too, and a failure is written to the trial. */
bool audit_rules(struct hunt *hunt, const struct rules *rules, struct subject subject, struct trial *trial,
                 struct error *error);
/* The worst of the trial's measurements that lose more than their limits allow where a rule applies, or null.
 */
const struct measurement *loss_beyond(const struct limits *limits, const struct rules *rules,
                                      const struct trial *trial);
double audit_seconds(const struct target_session *session);
