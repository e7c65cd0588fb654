/* NVML for the simulated GPU. The file $SIM_TROUBLE, while it exists, holds three numbers: how many times
 * slower the GPU runs, how many other processes use it, and its throttle bits. */
#include <stdio.h>
#include <stdlib.h>

struct process {
    unsigned pid;
    unsigned long long memory;
    unsigned instances[2];
};

int nvmlInit_v2(void);
int nvmlSystemGetDriverVersion(char *version, unsigned length);
int nvmlDeviceGetHandleByUUID(const char *uuid, const void **device);
int nvmlDeviceGetClockInfo(const void *device, int kind, unsigned *mhz);
int nvmlDeviceGetCurrentClocksEventReasons(const void *device, unsigned long long *bits);
int nvmlDeviceGetComputeRunningProcesses_v3(const void *device, unsigned *count, struct process *list);

static unsigned trouble(int position) {
    char line[64] = "";
    const char *path = getenv("SIM_TROUBLE");
    FILE *file = path ? fopen(path, "re") : NULL;
    char *at = file && fgets(line, sizeof line, file) ? line : NULL;
    unsigned long value = 0;
    for (int i = 0; at && i <= position; i++)
        value = strtoul(at, &at, 0);
    if (file)
        fclose(file);
    return (unsigned)value;
}

int nvmlInit_v2(void) {
    return 0;
}

int nvmlSystemGetDriverVersion(char *version, unsigned length) {
    return snprintf(version, length, "simulated") < 0;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, const void **device) {
    *device = uuid;
    return 0;
}

int nvmlDeviceGetClockInfo(const void *device, int kind, unsigned *mhz) {
    (void)device, (void)kind;
    *mhz = 1500;
    return 0;
}

int nvmlDeviceGetCurrentClocksEventReasons(const void *device, unsigned long long *bits) {
    (void)device;
    *bits = trouble(2);
    return 0;
}

int nvmlDeviceGetComputeRunningProcesses_v3(const void *device, unsigned *count, struct process *list) {
    (void)device;
    *count = 2 + trouble(1);
    for (unsigned i = 0; i < *count; i++)
        list[i] = (struct process){.pid = i ? i : 1}; /* The worker is listed twice. */
    return 0;
}
