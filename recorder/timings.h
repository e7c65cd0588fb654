/* Records what the GPU's time goes on, from CUPTI's activity records. */
#pragma once

#include <cupti.h>

CUptiResult timings_start(void);
/* Records what CUPTI still holds. Work that has not ended is left out. */
void timings_finish(void);
