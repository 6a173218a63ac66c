#include "core/facts.h"

const char *const cd_tool_names[] = {"nvcc", "cmake", "msbuild", "pytorch", NULL};
const char *const cd_trial_status_names[] = {"skipped", "passed", "failed", NULL};

const char *cd_tool_title(cd_tool tool)
{
    static const char *const titles[CD_TOOL_COUNT] = {"nvcc", "CMake", "MSBuild", "PyTorch"};
    return titles[tool];
}

static const cd_field build_fields[] = {
    CD_CHOICE(cd_build, tool, cd_tool_names), CD_FIELD(cd_build, tool_named, FLAG),
    CD_FIELD(cd_build, project, TEXT),        CD_FIELD(cd_build, require, STRINGS),
    CD_FIELD(cd_build, require_gpu, FLAG),    CD_FIELD(cd_build, archs, STRINGS),
    CD_FIELD(cd_build, nvcc, TEXT),           CD_FIELD(cd_build, ccbin, TEXT),
    CD_FIELD(cd_build, cmake, TEXT),          CD_FIELD(cd_build, cmake_arguments, STRINGS),
    CD_FIELD(cd_build, command, STRINGS),     CD_FIELD(cd_build, command_from_file, FLAG),
    CD_FIELD(cd_build, quick, FLAG),          CD_FIELD(cd_build, timeout_seconds, NUMBER),
    CD_FIELD(cd_build, command_folder, TEXT),
};
const cd_shape cd_build_shape = CD_SHAPE(cd_build, build_fields);

static const cd_field options_file_fields[] = {
    CD_FIELD(cd_options_file, name, TEXT),
    CD_FIELD(cd_options_file, arguments, STRINGS),
    CD_FIELD(cd_options_file, has_byte_order_mark, FLAG),
};
const cd_shape cd_options_file_shape = CD_SHAPE(cd_options_file, options_file_fields);

static const cd_field trial_fields[] = {
    CD_CHOICE(cd_trial, status, cd_trial_status_names),
    CD_FIELD(cd_trial, reason, TEXT),
    CD_FIELD(cd_trial, commands, STRINGS),
    CD_FIELD(cd_trial, output, TEXT),
    CD_FIELD(cd_trial, links, FLAG),
    CD_FIELD(cd_trial, components, STRINGS),
};
const cd_shape cd_trial_shape = CD_SHAPE(cd_trial, trial_fields);
