/* Reads a space from its file. */
#pragma once

#include "tuner/space/space.h"

struct space *space_load(const char *path, struct error *error);
/* As if `path` held this text. */
struct space *space_parse(const char *path, const char *text, size_t length, struct error *error);
/* One of the spaces that ship with cubtune. */
struct space *space_find(const char *algorithm, struct error *error);
void space_list_shipped(struct strings *paths);
/* Those, and the ones whose policy is internal to CUB, which are used only where they are named. */
void space_list_known(struct strings *paths);
/* All that a name finds: those, and the further shapes of their calls. */
void space_list_named(struct strings *paths);
