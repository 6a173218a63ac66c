/* A stand-in for libcuda and libnvidia-ml, steered by variables:
   STANDIN_CUDA   what cuDriverGetVersion gives (default 13020)
   STANDIN_GPUS   two digits for each GPU, such as 8690 (default 86)
   STANDIN_INIT   what cuInit returns
   STANDIN_NVML   what nvmlInit_v2 returns
   STANDIN_FAULT  hang, crash, exit or flood
   STANDIN_TRACE  a file that cuInit creates */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *setting(const char *name, const char *usual)
{
    const char *value = getenv(name);
    return value ? value : usual;
}

static int number(const char *name, const char *usual)
{
    return (int)strtol(setting(name, usual), NULL, 10);
}

static int digit(intptr_t device, int place)
{
    return setting("STANDIN_GPUS", "86")[2 * device + place] - '0';
}

int cuDriverGetVersion(int *version)
{
    const char *fault = setting("STANDIN_FAULT", "");
    while (!strcmp(fault, "hang"))
        sleep(1);
    while (!strcmp(fault, "flood"))
        puts("the driver has a lot to say");
    if (!strcmp(fault, "crash"))
        raise(SIGILL);
    if (!strcmp(fault, "exit"))
        _exit(3);
    *version = number("STANDIN_CUDA", "13020");
    return 0;
}

int cuInit(unsigned flags)
{
    FILE *trace = fopen(setting("STANDIN_TRACE", ""), "w");
    if (trace)
        fclose(trace);
    return flags ? 1 : number("STANDIN_INIT", "0");
}

int cuDeviceGetCount(int *count)
{
    *count = (int)strlen(setting("STANDIN_GPUS", "86")) / 2;
    return 0;
}

int cuDeviceGet(int *device, int index)
{
    *device = index;
    return 0;
}

int cuDeviceGetName(char *name, int size, int device)
{
    snprintf(name, (size_t)size, "Stand-in %d%d", digit(device, 0), digit(device, 1));
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    *value = digit(device, attribute == 76);
    return 0;
}

int nvmlInit_v2(void)
{
    return number("STANDIN_NVML", "0");
}

int nvmlDeviceGetCount_v2(int *count)
{
    return cuDeviceGetCount(count);
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, intptr_t *device)
{
    *device = index;
    return 0;
}

int nvmlDeviceGetName(intptr_t device, char *name, unsigned size)
{
    return cuDeviceGetName(name, (int)size, (int)device);
}

int nvmlDeviceGetUUID(intptr_t device, char *uuid, unsigned size)
{
    snprintf(uuid, size, "GPU-5eed000%d-aaaa-bbbb-cccc-0123456789ab", (int)device);
    return 0;
}

int nvmlDeviceGetCudaComputeCapability(intptr_t device, int *major, int *minor)
{
    *major = digit(device, 0);
    *minor = digit(device, 1);
    return 0;
}
