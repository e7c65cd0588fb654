// What kernels/templates/subject.cu.in puts before an adapter, so that clang-tidy can read one by itself.
#pragma once

#include <cstdint>

using T = float;
using OffsetT = int32_t;
