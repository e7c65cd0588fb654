/* Two profiles side by side. */
#pragma once

#include "exporters/table.h"

/* A row for each kind of call in either. The caller frees the summary. */
json_t *profile_comparison(json_t *const profiles[2], enum table_format format, char **summary);
