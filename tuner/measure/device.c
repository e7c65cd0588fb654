#include "tuner/measure/device.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

/* From cuda.h and nvml.h. */
enum {
    ATTRIBUTE_MULTIPROCESSORS = 16,
    ATTRIBUTE_MEMORY_KHZ = 36,
    ATTRIBUTE_BUS_BITS = 37,
    ATTRIBUTE_THREADS_PER_MULTIPROCESSOR = 39,
    ATTRIBUTE_MAJOR = 75,
    ATTRIBUTE_MINOR = 76,
    NVML_CLOCK_SM = 1,
    NVML_REASON_IDLE = 1,
    NVML_ERROR_INSUFFICIENT_SIZE = 7,
};

struct nvml_process {
    unsigned pid;
    unsigned long long memory;
    unsigned instances[2];
};

static struct {
    int (*init)(unsigned flags);
    int (*version)(int *version);
    int (*count)(int *count);
    int (*get)(int *device, int index);
    int (*name)(char *name, int length, int device);
    int (*uuid)(unsigned char *uuid, int device);
    int (*attribute)(int *value, int attribute, int device);
} cuda;

static struct {
    bool tried;
    bool ready;
    int (*init)(void);
    int (*driver)(char *version, unsigned length);
    int (*by_uuid)(const char *uuid, void **device);
    int (*clock)(void *device, int kind, unsigned *mhz);
    int (*reasons)(void *device, unsigned long long *bits);
    int (*memory)(void *device, unsigned long long total_free_used[3]);
    int (*processes)(void *device, unsigned *count, struct nvml_process *list);
} nvml;

#define BIND(function, name) (*(void **)&(function) = dlsym(library, name))

static bool open_cuda(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    return library && BIND(cuda.init, "cuInit") && BIND(cuda.version, "cuDriverGetVersion") &&
           BIND(cuda.count, "cuDeviceGetCount") && BIND(cuda.get, "cuDeviceGet") &&
           BIND(cuda.name, "cuDeviceGetName") && BIND(cuda.uuid, "cuDeviceGetUuid_v2") &&
           BIND(cuda.attribute, "cuDeviceGetAttribute");
}

static bool open_nvml(void) {
    if (!nvml.tried) {
        void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
        nvml.tried = true;
        nvml.ready =
            library && BIND(nvml.init, "nvmlInit_v2") && BIND(nvml.driver, "nvmlSystemGetDriverVersion") &&
            BIND(nvml.by_uuid, "nvmlDeviceGetHandleByUUID") && BIND(nvml.clock, "nvmlDeviceGetClockInfo") &&
            (BIND(nvml.reasons, "nvmlDeviceGetCurrentClocksEventReasons") ||
             BIND(nvml.reasons, "nvmlDeviceGetCurrentClocksThrottleReasons")) &&
            BIND(nvml.processes, "nvmlDeviceGetComputeRunningProcesses_v3") && nvml.init() == 0;
        if (library)
            BIND(nvml.memory, "nvmlDeviceGetMemoryInfo");
    }
    return nvml.ready;
}

int device_count(struct error *error) {
    int count = 0;
    if (!open_cuda()) {
        error_set(error, EXIT_ENVIRONMENT, "no GPU: NVIDIA's driver (libcuda.so.1) is not installed");
        return 0;
    }
    int code = cuda.init(0);
    if (code != 0 || cuda.count(&count) != 0 || count == 0)
        error_set(error, EXIT_ENVIRONMENT,
                  "no GPU: the driver finds none (code %d); check nvidia-smi and CUDA_VISIBLE_DEVICES", code);
    return count;
}

static int attribute(int device, int which) {
    int value = 0;
    cuda.attribute(&value, which, device);
    return value;
}

bool device_query(int index, struct device *device, struct error *error) {
    int count = device_count(error);
    int handle = 0;
    int version = 0;
    unsigned char id[16] = {0};
    if (!count)
        return false;
    if (index >= count || cuda.get(&handle, index) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "there is no GPU %d; the last is %d", index, count - 1);
    cuda.version(&version);
    *device = (struct device){
        .index = index,
        .driver_release = version / 1000 * 100 + version % 1000 / 10,
        .arch = 10 * attribute(handle, ATTRIBUTE_MAJOR) + attribute(handle, ATTRIBUTE_MINOR),
        .multiprocessors = attribute(handle, ATTRIBUTE_MULTIPROCESSORS),
        .threads_per_multiprocessor = attribute(handle, ATTRIBUTE_THREADS_PER_MULTIPROCESSOR),
        .peak_bandwidth =
            2e3 * attribute(handle, ATTRIBUTE_MEMORY_KHZ) * attribute(handle, ATTRIBUTE_BUS_BITS) / 8,
    };
    cuda.name(device->name, sizeof device->name, handle);
    cuda.uuid(id, handle);
    snprintf(device->uuid, sizeof device->uuid,
             "GPU-%02x%02x%02x%02x-%02x%02x-%02x%02x-%02x%02x-%02x%02x%02x%02x%02x%02x", id[0], id[1], id[2],
             id[3], id[4], id[5], id[6], id[7], id[8], id[9], id[10], id[11], id[12], id[13], id[14], id[15]);
    if (!open_nvml() || nvml.driver(device->driver, sizeof device->driver) != 0)
        snprintf(device->driver, sizeof device->driver, "for CUDA %d.%d", device->driver_release / 100,
                 device->driver_release % 100);
    return true;
}

/* They are counted and not named, because in a container NVML gives the host's numbers for them. */
static unsigned count_processes(void *device) {
    struct nvml_process list[64] = {0};
    unsigned count = sizeof list / sizeof *list;
    unsigned distinct = 0;
    int code = nvml.processes(device, &count, list);
    for (unsigned i = 0; code == 0 && i < count; i++) {
        unsigned first = 0;
        while (list[first].pid != list[i].pid)
            first++;
        distinct += first == i;
    }
    return code == NVML_ERROR_INSUFFICIENT_SIZE ? count : distinct;
}

struct conditions device_conditions(const char *uuid, size_t workers) {
    size_t own = workers ? workers : 1;
    void *device = NULL;
    unsigned mhz = 0;
    unsigned processes = 0;
    unsigned long long reasons = 0;
    if (open_nvml() && nvml.by_uuid(uuid, &device) == 0) {
        nvml.clock(device, NVML_CLOCK_SM, &mhz);
        nvml.reasons(device, &reasons);
        processes = count_processes(device);
    }
    return (struct conditions){mhz, (int64_t)(reasons & ~(unsigned long long)NVML_REASON_IDLE),
                               processes > own ? (int64_t)(processes - own) : 0};
}

struct device_memory device_memory(const char *uuid) {
    void *device = NULL;
    unsigned long long bytes[3] = {0};
    if (open_nvml() && nvml.memory && nvml.by_uuid(uuid, &device) == 0 && nvml.memory(device, bytes) == 0)
        return (struct device_memory){(double)bytes[0], (double)bytes[1]};
    return (struct device_memory){INFINITY, INFINITY};
}
