// Prints one algorithm's times as CSV on stdout, and their summary on stderr.
#pragma once

#include "stopwatch.cuh"

#include <string>

// The ways to make a call: plain CUB, the header's function, and CUB with the header's selector.
enum form { by_default, by_function, by_selector, form_count };

// A cold or warm speed-up below this fails the run.
constexpr double least_speedup = 0.95;

class results {
public:
    explicit results(const char *algorithm) : algorithm_{algorithm} {}

    static void print_heading();
    void add_times(form way, const std::string &input, timing how, double default_us, double tuned_us);
    void add_wrong_output(form way, const std::string &input);
    void print_summary() const;

    bool passed() const {
        return passed_;
    }

private:
    struct tally {
        int inputs = 0;
        int losses = 0;
        double log_sum = 0;
        double worst = 0;
        std::string worst_input;
    };

    const char *algorithm_;
    tally tallies_[form_count][3];
    bool passed_ = true;
};
