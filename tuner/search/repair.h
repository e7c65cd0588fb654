/* A policy that is made of several structs often gains through one and loses through another, which the tuned
 * workloads hardly use. Giving that one back to CUB's default keeps the gain, and no small step gets there.
 */
#pragma once

#include "tuner/search/strategy.h"

/* Some goal's leader with one of its structs as in the first seed, if there is such a policy left to try. */
bool propose_repair(struct proposer *proposer, struct policy *policy);
