#include "core/facts.h"

static const cd_field facts_fields[] = {
    CD_RECORD(cd_facts, system, cd_system_shape),         CD_RECORD(cd_facts, build, cd_build_shape),
    CD_RECORDS(cd_facts, environment, cd_variable_shape), CD_RECORDS(cd_facts, places, cd_place_shape),
    CD_RECORD(cd_facts, temp, cd_temp_folder_shape),      CD_RECORDS(cd_facts, options_files, cd_options_file_shape),
    CD_RECORDS(cd_facts, toolkits, cd_toolkit_shape),     CD_RECORDS(cd_facts, nvccs, cd_nvcc_shape),
    CD_RECORDS(cd_facts, headers, cd_headers_shape),      CD_RECORDS(cd_facts, parts, cd_part_shape),
    CD_RECORDS(cd_facts, hpc_sdks, cd_hpc_sdk_shape),     CD_RECORDS(cd_facts, compilers, cd_compiler_shape),
    CD_RECORD(cd_facts, windows, cd_windows_facts_shape), CD_RECORD(cd_facts, cmake, cd_cmake_facts_shape),
    CD_RECORD(cd_facts, torch, cd_torch_facts_shape),     CD_RECORD(cd_facts, driver, cd_driver_facts_shape),
    CD_RECORDS(cd_facts, failures, cd_failure_shape),     CD_RECORD(cd_facts, dry_run, cd_dry_run_shape),
    CD_RECORD(cd_facts, trial, cd_trial_shape),           CD_RECORD(cd_facts, log, cd_log_facts_shape),
    CD_FIELD(cd_facts, libraries_sought, STRINGS),
};
const cd_shape cd_facts_shape = CD_SHAPE(cd_facts, facts_fields);
