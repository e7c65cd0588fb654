/* Stands in for libcupti and for the driver that injects the recorder. profiled_program.py drives it. */
#include <cupti.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 64 };

/* As a handle of the runtime's, it is a CUkernel. Each parameter has 8 bytes. */
struct simulated_kernel {
    size_t parameter_count;
};

static CUpti_CallbackFunc subscribed;
static CUpti_BuffersCallbackRequestFunc request_buffer;
static CUpti_BuffersCallbackCompleteFunc complete_buffer;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUpti_ActivityKernel10 waiting[MOST_WAITING];
static size_t waiting_count;
static uint32_t correlation;
static uint64_t clock_now = 1;

CUresult cuFuncGetParamInfo(CUfunction func, size_t paramIndex, size_t *paramOffset, size_t *paramSize) {
    (void)func;
    *paramOffset = *paramSize = paramIndex;
    return CUDA_ERROR_INVALID_HANDLE;
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t paramIndex, size_t *paramOffset, size_t *paramSize) {
    *paramOffset = 8 * paramIndex;
    *paramSize = 8;
    return paramIndex < ((struct simulated_kernel *)kernel)->parameter_count ? CUDA_SUCCESS
                                                                             : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuCtxGetDevice(CUdevice *device) {
    *device = getenv("SIM_DEVICE") != NULL;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev) {
    strncpy(name, dev ? "Another simulated GPU" : "Simulated GPU", (size_t)len);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
    *pi = attrib == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 + dev : 0;
    return CUDA_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *subscriber, CUpti_CallbackFunc callback, void *userdata) {
    *subscriber = userdata;
    subscribed = getenv("SIM_CUPTI_IS_TAKEN") ? NULL : callback;
    return subscribed ? CUPTI_SUCCESS : CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
}

CUptiResult cuptiGetResultString(CUptiResult result, const char **str) {
    *str = result ? "another tool has it" : "";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(uint32_t enable, CUpti_SubscriberHandle subscriber,
                                CUpti_CallbackDomain domain, CUpti_CallbackId cbid) {
    (void)subscriber;
    return enable && domain && cbid ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiGetGraphNodeId(CUgraphNode node, uint64_t *nodeId) {
    *nodeId = (uintptr_t)node;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted) {
    request_buffer = funcBufferRequested;
    complete_buffer = funcBufferCompleted;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
    return kind ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_KIND;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t streamId, size_t *dropped) {
    (void)context;
    *dropped = streamId;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(uint8_t *buffer, size_t validBufferSizeBytes,
                                       CUpti_Activity **record) {
    uint8_t *next = *record ? (uint8_t *)*record + sizeof *waiting : buffer;
    *record = (CUpti_Activity *)next;
    return next < buffer + validBufferSizeBytes ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

static void deliver(void) {
    uint8_t *buffer = NULL;
    size_t size = 0;
    size_t most = 0;
    request_buffer(&buffer, &size, &most);
    memcpy(buffer, waiting, waiting_count * sizeof *waiting);
    complete_buffer(NULL, 0, buffer, size, waiting_count * sizeof *waiting);
    waiting_count = 0;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag) {
    pthread_mutex_lock(&lock);
    if (request_buffer && (flag || !getenv("SIM_GPU_IS_BEHIND")))
        deliver();
    pthread_mutex_unlock(&lock);
    return CUPTI_SUCCESS;
}

int simulated_start(void) {
    const char *path = getenv("CUDA_INJECTION64_PATH");
    // NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): so does the driver.
    void *library = path ? dlopen(path, RTLD_NOW) : NULL;
    int (*initialize)(void) = NULL;
    *(void **)&initialize = library ? dlsym(library, "InitializeInjection") : NULL;
    return initialize && initialize();
}

/* The name must outlive the process's last flush. */
void simulated_launch(const char *name, size_t count, uint64_t *values, uint64_t nanoseconds,
                      CUresult result) {
    void *arguments[32];
    for (size_t i = 0; i < count; i++)
        arguments[i] = &values[i];
    struct simulated_kernel kernel = {count};
    const cuLaunchKernel_params parameters = {
        .f = (CUfunction)&kernel, .gridDimX = 1, .kernelParams = arguments};
    CUpti_CallbackData call = {
        .functionParams = &parameters, .functionReturnValue = &result, .symbolName = name};
    if (!subscribed)
        return;
    pthread_mutex_lock(&lock);
    call.correlationId = ++correlation;
    if (result == CUDA_SUCCESS)
        waiting[waiting_count++] = (CUpti_ActivityKernel10){.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                                            .start = clock_now,
                                                            .end = clock_now + nanoseconds,
                                                            .correlationId = correlation,
                                                            .name = name};
    clock_now += nanoseconds + 1000000;
    if (waiting_count == MOST_WAITING) /* So some timings come before their launch has returned. */
        deliver();
    pthread_mutex_unlock(&lock);
    subscribed(NULL, CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel, &call);
    call.callbackSite = CUPTI_API_EXIT;
    subscribed(NULL, CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel, &call);
}
