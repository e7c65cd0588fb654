// Times an exported header against CUB's default on inputs that no search space holds, and compares their
// outputs. It has its own timer and its own data, and shares no code with the tuner.
//
//   scripts/build-example.sh untuned_inputs out/untuned_inputs
//   out/untuned_inputs >times.csv
#include "algorithm.cuh"

#include <chrono>
#include <cstring>

namespace {

struct options {
    double scale = 1;
    double effort = 1;
    std::vector<const algorithm *> algorithms;
};

[[noreturn]] void exit_with_usage(int status) {
    std::FILE *to = status == 0 ? stdout : stderr;
    std::fputs("usage: untuned_inputs [--scale FACTOR] [--effort FACTOR] [ALGORITHM...]\n"
               "  --scale   multiplies the numbers of items and segments; at most 10\n"
               "  --effort  multiplies the time spent on samples; at most 100\n"
               "Exits with 1 if an output differs, or a cold or warm speed-up is under 0.95.\n"
               "Algorithms:",
               to);
    for (const algorithm *known = algorithm::first; known != nullptr; known = known->next)
        std::fprintf(to, " %s", known->name);
    std::fputs("\n", to);
    std::exit(status);
}

double parse_factor(const char *text, double largest) {
    char *end = nullptr;
    const double factor = text == nullptr ? 0 : std::strtod(text, &end);
    if (!(factor > 0 && factor <= largest) || *end != '\0')
        exit_with_usage(2);
    return factor;
}

const algorithm *find_algorithm(const char *name) {
    for (const algorithm *known = algorithm::first; known != nullptr; known = known->next) {
        if (std::strcmp(known->name, name) == 0)
            return known;
    }
    exit_with_usage(2);
}

options parse_options(char **words) {
    options chosen;
    for (; *words != nullptr; words++) {
        if (std::strcmp(*words, "--help") == 0)
            exit_with_usage(0);
        else if (std::strcmp(*words, "--scale") == 0)
            chosen.scale = parse_factor(*++words, 10); // The largest input still fits an int.
        else if (std::strcmp(*words, "--effort") == 0)
            chosen.effort = parse_factor(*++words, 100);
        else
            chosen.algorithms.push_back(find_algorithm(*words));
    }
    if (chosen.algorithms.empty()) {
        for (const algorithm *known = algorithm::first; known != nullptr; known = known->next)
            chosen.algorithms.push_back(known);
    }
    return chosen;
}

} // namespace

int main(int /*argc*/, char **argv) {
    const options chosen = parse_options(argv + 1);
    cudaStream_t stream = nullptr;
    require(cudaStreamCreate(&stream));
    session gpu{stream, chosen.scale, chosen.effort};

    bool passed = true;
    results::print_heading();
    for (const algorithm *each : chosen.algorithms) {
        const auto start = std::chrono::steady_clock::now();
        results found{each->name};
        each->run(gpu, found);
        found.print_summary();
        const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
        std::fprintf(stderr, "%s %s in %.1f s\n\n", each->name, found.passed() ? "passed" : "FAILED",
                     seconds.count());
        passed = passed && found.passed();
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
