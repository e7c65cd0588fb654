// Inputs for real_calls.cu, and how it makes a call and reports it.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int rows = 100;
constexpr int columns = 3001;
constexpr int items = rows * columns;
constexpr std::int64_t long_count = items;

inline void check(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "CUDA error %d\n", static_cast<int>(error));
        std::exit(EXIT_FAILURE);
    }
}

inline std::uint64_t scattered(std::uint64_t index) {
    std::uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 31U) * 0xBF58476D1CE4E5B9;
    return bits ^ bits >> 29U;
}

template <class Item, class Values>
Item *array(Values values) {
    std::vector<Item> host(items);
    for (int i = 0; i < items; i++)
        host[i] = static_cast<Item>(values(i));
    void *device = nullptr;
    check(cudaMalloc(&device, items * sizeof(Item)));
    check(cudaMemcpy(device, host.data(), items * sizeof(Item), cudaMemcpyHostToDevice));
    return static_cast<Item *>(device);
}

template <class Item>
Item *zeros() {
    return array<Item>([](int) { return 0; });
}

template <class Item>
Item *below(std::uint64_t limit) {
    return array<Item>([=](int i) { return scattered(i) % limit; });
}

template <class Item>
Item *odd() {
    return array<Item>([](int i) { return scattered(i) | 1U; });
}

template <class Item>
Item *runs() {
    return array<Item>([](int i) { return i / 7 + i / 1000; });
}

// `output` is read after the call, which may have pointed it at another buffer.
template <class Item, class Call>
void report(const char *name, Item *const &output, Call call) {
    std::fprintf(stderr, "%s\n", name);
    size_t bytes = 0;
    void *storage = nullptr;
    check(call(nullptr, bytes));
    check(cudaMalloc(&storage, bytes));
    check(call(storage, bytes));
    std::vector<unsigned char> host(items * sizeof(Item));
    check(cudaMemcpy(host.data(), output, host.size(), cudaMemcpyDeviceToHost));
    unsigned long long digest = 0;
    for (const unsigned char byte : host)
        digest = (digest ^ byte) * 0x100000001B3 + 1;
    std::printf("%s: %016llx\n", name, digest);
}
