// Checks and times the tuned forms of a call against CUB's default.
#pragma once

#include "results.cuh"

#include <array>
#include <vector>

// What a call writes. Every output here has items of four bytes.
struct output {
    void *data;
    int items;
};

struct calls {
    std::string input;
    std::vector<output> outputs;
    std::array<call, form_count> forms;
    bool waits_for_gpu = false;
};

class comparison {
public:
    // `effort` multiplies the time spent on samples.
    comparison(cudaStream_t stream, double effort) : stream_{stream}, effort_{effort}, watch_{stream} {}

    void run(const calls &subject, results &found);

private:
    using times = std::array<double, form_count>;

    void check_outputs(const calls &subject, results &found);
    times measure(const calls &subject, const sampling &plan, double call_us, double budget_ms,
                  int min_rounds);

    cudaStream_t stream_;
    double effort_;
    stopwatch watch_;
    device_buffer expected_;
};
