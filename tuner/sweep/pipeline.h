/* Takes one GPU through its assignments, in an order that keeps it from waiting for the compilers. While one
 * assignment is confirmed, they build the finalists of the next, the first candidates of a third and the
 * adapter of a fourth. */
#pragma once

#include "tuner/sweep/schedule.h"
#include "tuner/sweep/sweep.h"

void pipeline_run(struct sweep *sweep, struct schedule *schedule);
