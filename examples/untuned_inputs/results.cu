#include "results.cuh"

#include <cmath>

namespace {

constexpr const char *form_names[] = {"default", "function", "selector"};
constexpr const char *timing_names[] = {"cold", "warm", "eager"};

} // namespace

void results::print_heading() {
    std::puts("algorithm,form,input,timing,default_us,tuned_us,speedup");
}

void results::add_times(form way, const std::string &input, timing how, double default_us, double tuned_us) {
    const double speedup = default_us / tuned_us;
    std::printf("%s,%s,%s,%s,%.2f,%.2f,%.4f\n", algorithm_, form_names[way], input.c_str(),
                timing_names[static_cast<int>(how)], default_us, tuned_us, speedup);
    std::fflush(stdout);

    tally &total = tallies_[way][static_cast<int>(how)];
    if (total.inputs++ == 0 || speedup < total.worst) {
        total.worst = speedup;
        total.worst_input = input;
    }
    total.log_sum += std::log(speedup);
    if (speedup < least_speedup) {
        total.losses++;
        passed_ = passed_ && how == timing::eager;
    }
}

void results::add_wrong_output(form way, const std::string &input) {
    std::fprintf(stderr, "%s: WRONG OUTPUT from the %s at %s\n", algorithm_, form_names[way], input.c_str());
    passed_ = false;
}

void results::print_summary() const {
    for (const form way : {by_function, by_selector}) {
        for (int how = 0; how < 3; how++) {
            const tally &total = tallies_[way][how];
            std::fprintf(stderr,
                         "%s %s %-5s %d inputs, geometric mean %.3f, %d under %.2f, worst %.3f at %s\n",
                         algorithm_, form_names[way], timing_names[how], total.inputs,
                         std::exp(total.log_sum / total.inputs), total.losses, least_speedup, total.worst,
                         total.worst_input.c_str());
        }
    }
}
