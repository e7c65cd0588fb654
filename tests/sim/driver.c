/* libcuda for a simulated GPU, whose architecture is $SIM_ARCH or 90. There are $SIM_DEVICES of them, and
 * with $SIM_MIXED each is of a later architecture than the one before. $SIM_MODEL is the number in their
 * name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cuInit(unsigned flags);
int cuDriverGetVersion(int *version);
int cuDeviceGetCount(int *count);
int cuDeviceGet(int *device, int index);
int cuDeviceGetName(char *name, int length, int device);
int cuDeviceGetUuid_v2(unsigned char *uuid, int device);
int cuDeviceGetAttribute(int *value, int attribute, int device);

static int setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

int cuInit(unsigned flags) {
    return (int)flags;
}

int cuDriverGetVersion(int *version) {
    *version = setting("SIM_DRIVER", 13000);
    return 0;
}

int cuDeviceGetCount(int *count) {
    *count = setting("SIM_DEVICES", 1);
    return 0;
}

int cuDeviceGet(int *device, int index) {
    *device = index;
    return 0;
}

int cuDeviceGetName(char *name, int length, int device) {
    snprintf(name, (size_t)length, "Simulated GPU %d",
             setting("SIM_MODEL", device * setting("SIM_MIXED", 0)));
    return 0;
}

int cuDeviceGetUuid_v2(unsigned char *uuid, int device) {
    memset(uuid, setting("SIM_ARCH", 90) + device, 16);
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    int arch = setting("SIM_ARCH", 90) + 10 * device * setting("SIM_MIXED", 0);
    const int values[] = {[16] = 8,    [36] = 2000000,   [37] = 5120,
                          [39] = 2048, [75] = arch / 10, [76] = arch % 10};
    *value = values[attribute];
    return 0;
}
