/* The process that calls NVRTC, so that a compiler crash costs one candidate. It stays alive between
 * candidates, because a precompiled header is only good in the process that made it.
 *
 * Request: {library, source, names, options, output}. Reply: {ok, rejected, broken, log}, where `rejected`
 * means that the source is at fault, and `broken` that NVRTC's installation is. */
#pragma once

void nvrtc_serve(void);
