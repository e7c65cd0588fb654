#include "comparison.cuh"

#include <chrono>
#include <cstdint>

namespace {

// Milliseconds for one timing of one input: at first, for an apparent loss, and for one that is near the
// limit.
constexpr double first_budget_ms = 10;
constexpr double loss_budget_ms = 60;
constexpr double close_budget_ms = 250;

// A sample that is longer than this does not feel the parity of the launch count.
constexpr double short_sample_us = 200;
// Calls back to back stop at ten, or when they take this long together.
constexpr double long_sample_us = 1000;

__global__ void find_difference(const uint32_t *actual, const uint32_t *expected, int count,
                                uint32_t *differs) {
    for_each_index(count, [=](long long i) {
        if (actual[i] != expected[i])
            *differs = 1;
    });
}

double median(std::vector<double> samples) {
    std::sort(samples.begin(), samples.end());
    return (samples[samples.size() / 2] + samples[(samples.size() - 1) / 2]) / 2;
}

bool any_speedup_between(const std::array<double, form_count> &us, double low, double high) {
    return std::any_of(us.begin() + by_function, us.end(), [&](double tuned_us) {
        return us[by_default] >= low * tuned_us && us[by_default] < high * tuned_us;
    });
}

} // namespace

void comparison::check_outputs(const calls &subject, results &found) {
    size_t words = 1;
    for (const output &part : subject.outputs)
        words += part.items;
    auto *const differs = expected_.items<uint32_t>(words);

    for (const form way : {by_default, by_function, by_selector}) {
        // Each form starts from other bytes, so an item that it leaves unwritten differs.
        for (const output &part : subject.outputs)
            require(cudaMemsetAsync(part.data, 0xa0 + way, part.items * sizeof(uint32_t), stream_));
        require(cudaMemsetAsync(differs, 0, sizeof(uint32_t), stream_));
        require(subject.forms[way]());

        uint32_t *expected = differs + 1;
        for (const output &part : subject.outputs) {
            const auto *actual = static_cast<const uint32_t *>(part.data);
            if (way == by_default)
                require(cudaMemcpyAsync(expected, actual, part.items * sizeof(uint32_t),
                                        cudaMemcpyDeviceToDevice, stream_));
            else
                find_difference<<<blocks_for(part.items), block_threads, 0, stream_>>>(actual, expected,
                                                                                       part.items, differs);
            require(cudaGetLastError());
            expected += part.items;
        }
        uint32_t wrong = 0;
        require(cudaMemcpyAsync(&wrong, differs, sizeof wrong, cudaMemcpyDeviceToHost, stream_));
        require(cudaStreamSynchronize(stream_));
        if (wrong != 0)
            found.add_wrong_output(way, subject.input);
    }
}

// Each form's median over rounds. A round samples every form, and starts with another than the one before.
comparison::times comparison::measure(const calls &subject, const sampling &plan, double call_us,
                                      double budget_ms, int min_rounds) {
    using clock = std::chrono::steady_clock;
    const auto deadline = clock::now() + std::chrono::duration<double, std::milli>{budget_ms * effort_};
    std::vector<double> samples[form_count];
    for (int round = 0; round < min_rounds || clock::now() < deadline; round++) {
        for (int turn = 0; turn < form_count; turn++) {
            const int way = (round + turn) % form_count;
            const call &work = subject.forms[way];
            // Whichever form ran last, the caches now hold this one's code and temporary storage.
            if (call_us < long_sample_us)
                require(work());
            samples[way].push_back(call_us * plan.calls < short_sample_us ? watch_.balanced_sample(work, plan)
                                                                          : watch_.sample(work, plan));
        }
    }
    return {median(samples[by_default]), median(samples[by_function]), median(samples[by_selector])};
}

void comparison::run(const calls &subject, results &found) {
    check_outputs(subject, found);
    const double call_us = watch_.sample(subject.forms[by_default], {timing::warm, 1, subject.waits_for_gpu});
    const int back_to_back = static_cast<int>(std::clamp(long_sample_us / call_us, 1.0, 10.0));
    const int rounds = call_us < long_sample_us ? 3 : 1;

    for (const timing how : {timing::cold, timing::warm, timing::eager}) {
        const sampling plan{how, how == timing::cold ? 1 : back_to_back, subject.waits_for_gpu};
        // Only the last measurement is reported, so that the noise which singled an input out is no part of
        // it.
        times us = measure(subject, plan, call_us, first_budget_ms, rounds);
        if (any_speedup_between(us, 0, how == timing::eager ? least_speedup : least_speedup + 0.01))
            us = measure(subject, plan, call_us, loss_budget_ms, 3 * rounds);
        if (how != timing::eager && any_speedup_between(us, least_speedup - 0.04, least_speedup))
            us = measure(subject, plan, call_us, close_budget_ms, 5 * rounds);
        for (const form way : {by_function, by_selector})
            found.add_times(way, subject.input, how, us[by_default], us[way]);
    }
}
