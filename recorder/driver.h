/* What the recorder asks of the driver that has loaded it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool driver_open(void);
/* Takes a CUfunction or a CUkernel. False past the last parameter. */
bool driver_parameter_size(void *function, size_t index, size_t *size);
/* The current context's. The trace describes each GPU before its first use. */
int driver_current_gpu(void);
