/* What `sass-diff` prints. */
#pragma once

#include "exporters/table.h"
#include "tuner/sass/findings.h"

char *sass_report_text(const struct sass_findings *findings, enum table_format format, struct error *error);
