#include "inputs.cuh"

#include <cmath>

namespace {

int scaled_count(int count, double scale) {
    return std::max(1, static_cast<int>(std::lround(count * scale)));
}

std::string items_text(int items, values kind, int shift) {
    return "items=" + std::to_string(items) + " values=" + name_of(kind) +
           (shift == 0 ? "" : " shift=" + std::to_string(shift));
}

} // namespace

array_input scaled(array_input input, double scale) {
    input.items = scaled_count(input.items, scale);
    return input;
}

histogram_input scaled(histogram_input input, double scale) {
    input.items = scaled_count(input.items, scale);
    return input;
}

segmented_input scaled(segmented_input input, double scale) {
    input.items = scaled_count(input.items, scale);
    input.segments = scaled_count(input.segments, scale);
    return input;
}

std::string name_of(const array_input &input) {
    return items_text(input.items, input.kind, input.shift);
}

std::string name_of(const histogram_input &input) {
    return items_text(input.items, input.kind, input.shift) + " bins=" + std::to_string(input.bins);
}

std::string name_of(const segmented_input &input) {
    return items_text(input.items, input.kind, input.shift) + " segments=" + std::to_string(input.segments) +
           " lengths=" + name_of(input.layout);
}
