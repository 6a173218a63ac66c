#include "core/facts/driver.h"

static const cd_field gpu_fields[] = {
    CD_FIELD(cd_gpu, name, TEXT),
    CD_FIELD(cd_gpu, arch, NUMBER),
    CD_FIELD(cd_gpu, hidden, FLAG),
};
static const cd_shape cd_gpu_shape = CD_SHAPE(cd_gpu, gpu_fields);

static const cd_field library_fields[] = {
    CD_FIELD(cd_driver_library, path, TEXT),  CD_FIELD(cd_driver_library, real_path, TEXT),
    CD_FIELD(cd_driver_library, entry, TEXT), CD_FIELD(cd_driver_library, on_load_path, FLAG),
    CD_FIELD(cd_driver_library, alone, FLAG),
};
static const cd_shape cd_driver_library_shape = CD_SHAPE(cd_driver_library, library_fields);

static const cd_field result_fields[] = {
    CD_FIELD(cd_cuda_result, passed, ANSWER),
    CD_FIELD(cd_cuda_result, code, NUMBER),
    CD_FIELD(cd_cuda_result, text, TEXT),
};
static const cd_shape cd_cuda_result_shape = CD_SHAPE(cd_cuda_result, result_fields);

static const cd_field driver_fields[] = {
    CD_RECORDS(cd_driver_facts, libraries, cd_driver_library_shape),
    CD_FIELD(cd_driver_facts, loads, ANSWER),
    CD_FIELD(cd_driver_facts, load_error, TEXT),
    CD_FIELD(cd_driver_facts, library, TEXT),
    CD_FIELD(cd_driver_facts, library_version, TEXT),
    CD_FIELD(cd_driver_facts, stub, FLAG),
    CD_FIELD(cd_driver_facts, cuda, VERSION),
    CD_FIELD(cd_driver_facts, version, TEXT),
    CD_FIELD(cd_driver_facts, has_nvml, ANSWER),
    CD_FIELD(cd_driver_facts, nvml_error, NUMBER),
    CD_FIELD(cd_driver_facts, module_loaded, ANSWER),
    CD_FIELD(cd_driver_facts, module_version, TEXT),
    CD_FIELD(cd_driver_facts, nouveau, FLAG),
    CD_FIELD(cd_driver_facts, has_hardware, ANSWER),
    CD_RECORDS(cd_driver_facts, gpus, cd_gpu_shape),
    CD_FIELD(cd_driver_facts, visible_devices, TEXT),
    CD_RECORD(cd_driver_facts, initialization, cd_cuda_result_shape),
    CD_RECORD(cd_driver_facts, launch, cd_cuda_result_shape),
};
const cd_shape cd_driver_facts_shape = CD_SHAPE(cd_driver_facts, driver_fields);
