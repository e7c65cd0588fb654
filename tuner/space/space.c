#include "tuner/space/space.h"

#include <stdlib.h>

void axis_free(struct axis *axis) {
    free(axis->values.items);
    free(axis->probes.items);
    free(axis->allowed.items);
    strings_free(&axis->names);
    strings_free(&axis->files);
}

void space_free(struct space *space) {
    if (!space)
        return;
    for (size_t i = 0; i < space->parameter_count; i++)
        free(space->parameters[i].values);
    for (size_t i = 0; i < space->axis_count; i++)
        axis_free(&space->axes[i]);
    strings_free(&space->tuned_kernels);
    free(space->aliases);
    free(space->edits);
    free(space->kept);
    free(space->forms);
    free(space->drop_in.hooks);
    free(space->constraints.items);
    free(space->shape.items);
    free(space->hints.items);
    free(space->variant.items);
    free(space->workload_constraints.items);
    free(space->usual_workloads.items);
    free(space->guard_constraints.items);
    free(space->special_calls.items);
    for (size_t i = 0; i < space->guard_count; i++)
        free(space->guards[i].values.items);
    strings_free(&space->other_guards);
    free(space->types.items);
    strings_free(&space->offsets);
    strings_free(&space->symbols);
    strings_free(&space->grid_settings);
    arena_free(&space->arena);
    free(space);
}
