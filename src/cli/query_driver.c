/* The child process that loads the driver. It prints each NAME=VALUE line as soon as it knows it, so that a crash
   leaves a trace. Only with the operand "initialize" does it initialize CUDA. */
#include "cli/cli.h"

enum { TEXT_SIZE = 256, MOST_GPUS = 64, CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };

/* The few signatures of cuda.h and nvml.h that are used; each returns 0 for success. */
typedef int takes_nothing(void);
typedef int takes_flags(unsigned flags);
typedef int gives_number(int *number);
typedef int cuda_error_text(int code, const char **text);
typedef int cuda_device(int *device, int index);
typedef int cuda_name(char *name, int size, int device);
typedef int cuda_attribute(int *value, int attribute, int device);
typedef int nvml_count(unsigned *count);
typedef int nvml_version(char *version, unsigned size);
typedef int nvml_device(unsigned index, void **device);
typedef int nvml_text(void *device, char *text, unsigned size);
typedef int nvml_capability(void *device, int *major, int *minor);

#define FUNCTION(type, library, name) ((type *)app->host->find_symbol(app->host, (library), (name)))

static void say(cd_app *app, const char *name, const char *value)
{
    cd_print(app, cd_format(app->arena, "%s=%s\n", name, cd_until(app->arena, cd_or(value, ""), "\r\n")));
}

static void say_number(cd_app *app, const char *name, int number)
{
    say(app, name, cd_format(app->arena, "%d", number));
}

static void say_gpu(cd_app *app, const char *kind, int major, int minor, const char *name)
{
    say(app, kind, cd_format(app->arena, "%d.%d %.*s", major, minor, TEXT_SIZE - 1, name));
}

/* CUDA reads the list up to its first invalid entry. The UUID is compared here so that it never leaves this process. */
static bool is_visible(cd_app *app, unsigned index, unsigned count, const char *uuid)
{
    const cd_variable *variable = cd_env_find(&app->env, app->host->os, "CUDA_VISIBLE_DEVICES");
    if (!variable)
        return true;
    cd_strings entries = cd_split(app->arena, variable->value, ',');
    CD_EACH (const char, spelled, entries) {
        const char *entry = cd_trim(app->arena, spelled);
        if (cd_starts_with(entry, "MIG-"))
            return true;
        if (cd_starts_with(entry, "GPU-")) {
            if (!*uuid || cd_starts_with(uuid, entry))
                return true;
        } else if (!cd_is_digit(entry[0]) || (unsigned)cd_leading_number(entry) >= count) {
            return false;
        } else if ((unsigned)cd_leading_number(entry) == index) {
            return true;
        }
    }
    return false;
}

static void list_with_nvml(cd_app *app, void *nvml)
{
    nvml_count *get_count = FUNCTION(nvml_count, nvml, "nvmlDeviceGetCount_v2");
    nvml_device *get_device = FUNCTION(nvml_device, nvml, "nvmlDeviceGetHandleByIndex_v2");
    nvml_text *get_name = FUNCTION(nvml_text, nvml, "nvmlDeviceGetName");
    nvml_text *get_uuid = FUNCTION(nvml_text, nvml, "nvmlDeviceGetUUID");
    nvml_capability *get_capability = FUNCTION(nvml_capability, nvml, "nvmlDeviceGetCudaComputeCapability");
    unsigned count = 0;
    if (!get_count || !get_device || !get_name || !get_capability || get_count(&count))
        return;

    say(app, "list", "NVML");
    for (unsigned index = 0; index < count && index < MOST_GPUS; index++) {
        void *device = NULL;
        char name[TEXT_SIZE] = "";
        char uuid[TEXT_SIZE] = "";
        int major = 0;
        int minor = 0;
        /* A container or a job scheduler denies access to the GPUs of others. */
        if (get_device(index, &device))
            continue;
        get_name(device, name, TEXT_SIZE - 1);
        get_capability(device, &major, &minor);
        if (get_uuid)
            get_uuid(device, uuid, TEXT_SIZE - 1);
        say_gpu(app, is_visible(app, index, count, uuid) ? "gpu" : "hidden-gpu", major, minor, name);
    }
}

static void ask_nvml(cd_app *app)
{
    void *nvml = app->host->load_library(app->host, app->host->os == CD_WINDOWS ? "nvml.dll" : "libnvidia-ml.so.1");
    takes_nothing *start = nvml ? FUNCTION(takes_nothing, nvml, "nvmlInit_v2") : NULL;
    if (!start)
        return;
    int code = start();
    say_number(app, "nvml", code);
    if (code)
        return;

    char version[TEXT_SIZE] = "";
    nvml_version *get_version = FUNCTION(nvml_version, nvml, "nvmlSystemGetDriverVersion");
    if (get_version && !get_version(version, TEXT_SIZE - 1))
        say(app, "version", version);
    list_with_nvml(app, nvml);
}

static void list_with_cuda(cd_app *app, void *cuda)
{
    gives_number *get_count = FUNCTION(gives_number, cuda, "cuDeviceGetCount");
    cuda_device *get_device = FUNCTION(cuda_device, cuda, "cuDeviceGet");
    cuda_name *get_name = FUNCTION(cuda_name, cuda, "cuDeviceGetName");
    cuda_attribute *get_attribute = FUNCTION(cuda_attribute, cuda, "cuDeviceGetAttribute");
    int count = 0;
    if (!get_count || !get_device || !get_name || !get_attribute || get_count(&count))
        return;

    say(app, "list", "CUDA");
    for (int index = 0; index < count && index < MOST_GPUS; index++) {
        char name[TEXT_SIZE] = "";
        int device = 0;
        int major = 0;
        int minor = 0;
        if (get_device(&device, index))
            continue;
        get_name(name, TEXT_SIZE - 1, device);
        get_attribute(&major, CAPABILITY_MAJOR, device);
        get_attribute(&minor, CAPABILITY_MINOR, device);
        say_gpu(app, "gpu", major, minor, name);
    }
}

static void initialize(cd_app *app, void *cuda)
{
    takes_flags *start = FUNCTION(takes_flags, cuda, "cuInit");
    cuda_error_text *get_text = FUNCTION(cuda_error_text, cuda, "cuGetErrorString");
    int code = start ? start(0) : -1;
    const char *text = NULL;
    if (code && get_text && get_text(code, &text))
        text = NULL;
    say(app, "initialized", cd_format(app->arena, "%d %s", code, cd_or(text, "")));
    if (!code)
        list_with_cuda(app, cuda);
}

static void ask_driver(cd_app *app)
{
    cd_host *host = app->host;
    void *cuda = host->load_library(host, host->os == CD_WINDOWS ? "nvcuda.dll" : "libcuda.so.1");
    gives_number *get_version = cuda ? FUNCTION(gives_number, cuda, "cuDriverGetVersion") : NULL;
    if (!get_version) {
        say(app, "load-error", cuda ? "it has no cuDriverGetVersion" : host->last_error(host, app->arena));
        ask_nvml(app);
        return;
    }

    say(app, "library", host->library_path(host, app->arena, cuda));
    int version = 0;
    int code = get_version(&version);
    say_number(app, code ? "cuda-error" : "cuda", code ? code : version);
    ask_nvml(app);
    if (cd_strings_has(app->options.operands, "initialize"))
        initialize(app, cuda);
}

int cd_command_query_driver(cd_app *app)
{
    ask_driver(app);
    say(app, "finished", "yes");
    return CD_EXIT_OK;
}
