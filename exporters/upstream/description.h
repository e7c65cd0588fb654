/* The text of a pull request, in Markdown. */
#pragma once

#include "exporters/upstream/proposal.h"

#define PATCH_FILE "tunings.patch"

char *proposal_description(const struct proposal *proposal, struct error *error);
