// A CUDA runtime with no GPU, on which CUB's host code runs as it would for sm_90. Kernels are only named.
#include <cuda_runtime_api.h>

#include <map>
#include <string>
#include <vector>

namespace {

std::map<const void *, std::string> &kernel_names() {
    static std::map<const void *, std::string> names;
    return names;
}

std::string launched;
std::string reported;
void *module;
std::vector<std::vector<char>> allocations;

cudaError_t launch(const void *kernel) {
    const auto found = kernel_names().find(kernel);
    if (found == kernel_names().end())
        return cudaErrorInvalidDeviceFunction;
    launched += found->second + "\n";
    return cudaSuccess;
}

template <class Value>
cudaError_t give(Value *place, Value value) {
    *place = value;
    return cudaSuccess;
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-named-parameter): the interface is CUDA's.
extern "C" {

// The mangled name of each kernel that was launched since the last call, on a line.
const char *take_launches() {
    reported = std::move(launched);
    launched.clear();
    return reported.c_str();
}

void **__cudaRegisterFatBinary(void *) {
    return &module;
}
void __cudaRegisterFatBinaryEnd(void **) {}
void __cudaUnregisterFatBinary(void **) {}
void __cudaRegisterVar(void **, char *, char *, const char *, int, size_t, int, int) {}
void __cudaRegisterFunction(void **, const char *function, char *, const char *name, int, uint3 *, uint3 *,
                            dim3 *, dim3 *, int *) {
    kernel_names()[function] = name;
}
char __cudaInitModule(void **) {
    return 1;
}
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t, void *) {
    return 0;
}
cudaError_t __cudaPopCallConfiguration(dim3 *, dim3 *, size_t *, void *) {
    return cudaSuccess;
}
cudaError_t __cudaGetKernel(const void **kernel, const void *function) {
    return give(kernel, function);
}
cudaError_t __cudaLaunchKernel(const void *kernel, dim3, dim3, void **, size_t, cudaStream_t) {
    return launch(kernel);
}
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *func, void **) {
    return launch(func);
}
cudaError_t cudaGetDevice(int *device) {
    return give(device, 0);
}
cudaError_t cudaGetDeviceCount(int *count) {
    return give(count, 1);
}
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int) {
    const std::map<cudaDeviceAttr, int> known = {{cudaDevAttrComputeCapabilityMajor, 9},
                                                 {cudaDevAttrComputeCapabilityMinor, 0},
                                                 {cudaDevAttrMultiProcessorCount, 132},
                                                 {cudaDevAttrMaxGridDimX, 0x7FFFFFFF}};
    return known.count(attribute) != 0 ? give(value, known.at(attribute)) : cudaErrorInvalidValue;
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *) {
    *attributes = {};
    return give(&attributes->ptxVersion, 90);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *, int, size_t,
                                                                   unsigned) {
    return give(blocks, 2);
}
cudaError_t cudaMalloc(void **devPtr, size_t size) {
    return give(devPtr, static_cast<void *>(allocations.emplace_back(size + 1).data()));
}
cudaError_t cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind) {
    return cudaSuccess;
}
cudaError_t cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind, cudaStream_t) {
    return cudaSuccess;
}
cudaError_t cudaMemsetAsync(void *, int, size_t, cudaStream_t) {
    return cudaSuccess;
}
cudaError_t cudaSetDevice(int) {
    return cudaSuccess;
}
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus *status) {
    return give(status, cudaStreamCaptureStatusNone);
}
cudaError_t cudaFree(void *) {
    return cudaSuccess;
}
cudaError_t cudaStreamSynchronize(cudaStream_t) {
    return cudaSuccess;
}
cudaError_t cudaGetLastError() {
    return cudaSuccess;
}
cudaError_t cudaPeekAtLastError() {
    return cudaSuccess;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-named-parameter)
