/* Records launches, and the graph nodes that captured ones become, from CUPTI's callbacks. */
#pragma once

#include <cupti.h>

CUptiResult launches_start(void);
