// The exported functions in place and with double buffers, each in the four ways that it can be called.
// test_algorithms.py includes this after a header that has every algorithm.
#define EVERY_WAY(function, ...)                                                                             \
    (cubtune::function(__VA_ARGS__) || cubtune::function(__VA_ARGS__, stream) ||                             \
     cubtune::function(nullptr, bytes, __VA_ARGS__) ||                                                       \
     cubtune::function(storage, bytes, __VA_ARGS__, stream))

struct is_even {
    __device__ bool operator()(int item) const {
        return item % 2 == 0;
    }
};

bool in_place(void *storage, size_t bytes, int *items, const bool *flags, int *count, cudaStream_t stream) {
    return EVERY_WAY(ExclusiveSum, items, 9) || EVERY_WAY(InclusiveSum, items, 9) ||
           EVERY_WAY(MergeSortKeys, items, 9, cuda::std::less<>{}) ||
           EVERY_WAY(MergeSortPairs, items, items, 9, cuda::std::less<>{}) ||
           EVERY_WAY(SelectIf, items, count, 9, is_even{}) ||
           EVERY_WAY(SelectFlagged, items, flags, count, 9) || EVERY_WAY(SelectUnique, items, count, 9);
}

bool with_double_buffers(void *storage, size_t bytes, cub::DoubleBuffer<int> keys,
                         cub::DoubleBuffer<int> values, const int *offsets, cudaStream_t stream) {
    return EVERY_WAY(RadixSortKeys, keys, 9, 0, 32) || EVERY_WAY(RadixSortPairs, keys, values, 9, 0, 32) ||
           cubtune::RadixSortKeys(storage, bytes, keys, 9) ||
           EVERY_WAY(SegmentedRadixSort, keys, 9, 3, offsets, offsets + 1, 0, 32) ||
           EVERY_WAY(SegmentedRadixSortPairs, keys, values, 9, 3, offsets, offsets + 1, 0, 32) ||
           EVERY_WAY(SegmentedSort, keys, 9, 3, offsets, offsets + 1) ||
           EVERY_WAY(SegmentedSortPairs, keys, values, 9, 3, offsets, offsets + 1);
}
