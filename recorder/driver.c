#include "driver.h"

#include "trace_file.h"

#include <cuda.h>
#include <dlfcn.h>
#include <pthread.h>

enum { MAX_GPUS = 256 };

static CUresult (*function_parameter)(void *, size_t, size_t *, size_t *);
static CUresult (*kernel_parameter)(void *, size_t, size_t *, size_t *);
static CUresult (*context_device)(CUdevice *);
static CUresult (*device_name)(char *, int, CUdevice);
static CUresult (*device_attribute)(int *, CUdevice_attribute, CUdevice);

bool driver_open(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    return driver && (*(void **)&function_parameter = dlsym(driver, "cuFuncGetParamInfo")) &&
           (*(void **)&kernel_parameter = dlsym(driver, "cuKernelGetParamInfo")) &&
           (*(void **)&context_device = dlsym(driver, "cuCtxGetDevice")) &&
           (*(void **)&device_name = dlsym(driver, "cuDeviceGetName")) &&
           (*(void **)&device_attribute = dlsym(driver, "cuDeviceGetAttribute"));
}

bool driver_parameter_size(void *function, size_t index, size_t *size) {
    size_t offset = 0;
    CUresult result = function_parameter(function, index, &offset, size);
    if (result == CUDA_ERROR_INVALID_HANDLE)
        result = kernel_parameter(function, index, &offset, size);
    return result == CUDA_SUCCESS;
}

int driver_current_gpu(void) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool is_described[MAX_GPUS];
    CUdevice gpu = 0;
    context_device(&gpu);
    pthread_mutex_lock(&lock);
    if (gpu >= 0 && gpu < MAX_GPUS && !is_described[gpu]) {
        char name[256] = "unknown";
        int major = 0;
        int minor = 0;
        device_name(name, sizeof name, gpu);
        device_attribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, gpu);
        device_attribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, gpu);
        trace_line("gpu %d %d %s", gpu, 10 * major + minor, name);
        is_described[gpu] = true;
    }
    pthread_mutex_unlock(&lock);
    return gpu;
}
