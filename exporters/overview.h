/* The table at the head of a report: a row for each target. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/choice.h"

json_t *overview_table(const struct choice *const *choices, size_t count);
