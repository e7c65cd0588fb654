/* The candidates that were wrong or unsafe, each with a command that tries it again. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/search_summary.h"

json_t *rejection_table(const struct choice *choice, const struct search_summary *summary);
