// Trouble that is not a policy's doing. The file $SIM_MISHAPS holds words, and each batch of a policy other
// than the default takes the first of them away and suffers it. A word such as "racecheck:killed" waits for a
// batch under that tool.
#pragma once

#include "support/abi.h"

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <unistd.h>

namespace sim {

inline std::string take_mishap() {
    const char *path = std::getenv("SIM_MISHAPS");
    const char *tool = std::getenv("SIM_TOOL");
    std::ifstream file{path != nullptr ? path : ""};
    std::string word;
    file >> word;
    const size_t name_start = word.find(':') + 1;
    if (word.empty() || word.substr(0, name_start) != (tool != nullptr ? std::string{tool} + ":" : ""))
        return "";
    const std::string rest{std::istreambuf_iterator<char>{file}, {}};
    std::ofstream{path} << rest;
    return word.substr(name_start);
}

inline cubtune_outcome suffer_mishap() {
    const std::string mishap = take_mishap();
    if (mishap == "job_ends")
        kill(getppid(), SIGTERM);
    if (mishap == "job_ends" || mishap == "terminated")
        std::raise(SIGTERM);
    if (mishap == "killed")
        std::raise(SIGKILL);
    if (mishap == "times_out")
        return CUBTUNE_HANG;
    if (mishap == "faults")
        return CUBTUNE_FAULT;
    if (mishap == "lacks_memory")
        return CUBTUNE_NO_MEMORY;
    return mishap == "miscounts" ? CUBTUNE_WRONG : CUBTUNE_OK;
}

} // namespace sim
