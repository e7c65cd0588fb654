/* A profile, for people and for tables. */
#pragma once

#include "exporters/table.h"
#include "tuner/base/text.h"

/* With what predict_savings() has added. Text and Markdown have a verdict before the table. */
char *profile_summary(const json_t *profile, enum table_format format);
/* Sentences on CUB's share, and on a CCCL that is too old. */
void profile_verdict(const json_t *profile, struct strings *sentences);
