#include "data.cuh"

#include <cub/device/device_scan.cuh>

#include <cstdint>

namespace {

// Multiplying by an odd constant and folding the halves, three times over, leaves no pattern in a counter.
__device__ uint32_t random_bits(uint64_t index) {
    uint64_t bits = index + 1;
    for (int round = 0; round < 3; round++) {
        bits *= 0x9e3779b97f4a7c15ULL;
        bits ^= bits >> 32U;
    }
    return static_cast<uint32_t>(bits);
}

// Strictly between 0 and 1.
__device__ float random_fraction(uint64_t index) {
    return (static_cast<float>(random_bits(index) >> 9U) + 0.5F) / (1U << 23U);
}

// Where item `i` lies in the range of values, in units of 2^-32 of that range.
__device__ uint32_t position(uint64_t i, uint64_t count, values kind) {
    switch (kind) {
    case values::uniform:
        return random_bits(i);
    case values::normal: // The quantiles of random_fraction() stay within 5.3 deviations.
        return static_cast<uint32_t>((0.5F + normcdfinvf(random_fraction(i)) / 12) * 0x1p32F);
    case values::sorted:
        return static_cast<uint32_t>((i << 32U) / count);
    case values::reversed:
        return static_cast<uint32_t>(((count - 1 - i) << 32U) / count);
    case values::constant:
        return random_bits(0);
    case values::zipf: // A million values, of which the nth comes about 1/n as often as the first.
        return random_bits(static_cast<uint64_t>(exp2f(20 * random_fraction(i))));
    case values::few_distinct:
        return random_bits(random_bits(i) % 5);
    case values::long_runs:
        return random_bits(i / 3001);
    }
    return 0;
}

__global__ void fill_integers(int *items, int count, values kind, long long lowest, uint64_t span) {
    for_each_index(count, [=](long long i) {
        items[i] = static_cast<int>(lowest + static_cast<long long>(position(i, count, kind) * span >> 32U));
    });
}

__global__ void fill_floats(float *items, int count, values kind) {
    for_each_index(count, [=](long long i) {
        items[i] = (static_cast<float>(position(i, count, kind)) - 0x1p31F) * 1e-6F;
    });
}

__global__ void fill_levels(int *levels, int bins, int mean_width) {
    for_each_index(bins + 1, [=](long long i) {
        levels[i] =
            static_cast<int>(i * mean_width + (i == 0 || i == bins ? 0 : random_bits(i) % mean_width));
    });
}

// A segment's share of the items. The first is never 0, so neither is the sum.
__device__ uint64_t weight(uint64_t i, uint64_t segments, lengths kind) {
    constexpr float unit = 1024;
    const float draw = random_fraction(~i);
    switch (kind) {
    case lengths::equal:
        return 1;
    case lengths::uniform:
        return 1 + static_cast<uint64_t>(unit * draw);
    case lengths::log_normal:
        return 1 + static_cast<uint64_t>(unit * expf(1.3F * normcdfinvf(draw)));
    case lengths::pareto: // Cut off at the length that one segment of so many is expected to reach.
        return static_cast<uint64_t>(unit * powf(fmaxf(draw, 1 / static_cast<float>(segments)), -1 / 1.2F));
    case lengths::mostly_empty:
        return i == 0 || draw < 0.05F ? 1 : 0;
    case lengths::one_huge:
        return i == segments / 3 && segments > 1 ? segments - 1 : 1;
    }
    return 1;
}

__global__ void fill_weights(uint64_t *weights, int segments, lengths kind) {
    for_each_index(segments, [=](long long i) { weights[i] = weight(i, segments, kind); });
}

__global__ void share_out(int *offsets, const uint64_t *running_weights, int segments, int items) {
    for_each_index(segments + 1, [=](long long i) {
        const __uint128_t before = i == 0 ? 0 : running_weights[i - 1];
        offsets[i] = static_cast<int>(before * items / running_weights[segments - 1]);
    });
}

} // namespace

const char *name_of(values kind) {
    constexpr const char *names[] = {"uniform",  "normal", "sorted",       "reversed",
                                     "constant", "zipf",   "few_distinct", "long_runs"};
    return names[static_cast<int>(kind)];
}

const char *name_of(lengths kind) {
    constexpr const char *names[] = {"equal", "uniform", "log_normal", "pareto", "mostly_empty", "one_huge"};
    return names[static_cast<int>(kind)];
}

void make_items(int *items, int count, values kind, long long lowest, long long span, cudaStream_t stream) {
    fill_integers<<<blocks_for(count), block_threads, 0, stream>>>(items, count, kind, lowest, span);
    require(cudaGetLastError());
}

void make_items(float *items, int count, values kind, cudaStream_t stream) {
    fill_floats<<<blocks_for(count), block_threads, 0, stream>>>(items, count, kind);
    require(cudaGetLastError());
}

void make_levels(int *levels, int bins, int mean_width, cudaStream_t stream) {
    fill_levels<<<blocks_for(bins), block_threads, 0, stream>>>(levels, bins, mean_width);
    require(cudaGetLastError());
}

void make_offsets(int *offsets, int segments, int items, lengths kind, device_buffer &scratch,
                  cudaStream_t stream) {
    uint64_t *weights = nullptr;
    size_t scan_bytes = 0;
    require(cub::DeviceScan::InclusiveSum(nullptr, scan_bytes, weights, weights, segments, stream));
    weights = scratch.items<uint64_t>(segments + scan_bytes / sizeof(uint64_t) + 1);
    fill_weights<<<blocks_for(segments), block_threads, 0, stream>>>(weights, segments, kind);
    require(
        cub::DeviceScan::InclusiveSum(weights + segments, scan_bytes, weights, weights, segments, stream));
    share_out<<<blocks_for(segments), block_threads, 0, stream>>>(offsets, weights, segments, items);
    require(cudaGetLastError());
}
