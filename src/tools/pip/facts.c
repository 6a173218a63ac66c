#include "tools/pip/facts.h"

static const cd_field bounds_fields[] = {
    CD_FIELD(cd_torch_bounds, cuda, TEXT),
    CD_FIELD(cd_torch_bounds, oldest, VERSION),
    CD_FIELD(cd_torch_bounds, limit, VERSION),
};
static const cd_shape cd_torch_bounds_shape = CD_SHAPE(cd_torch_bounds, bounds_fields);

static const cd_field extension_fields[] = {
    CD_FIELD(cd_extension_rules, standard, NUMBER),
    CD_FIELD(cd_extension_rules, archs, STRINGS),
    CD_FIELD(cd_extension_rules, named_archs, STRINGS),
    CD_FIELD(cd_extension_rules, takes_native, FLAG),
    CD_FIELD(cd_extension_rules, reads_nvcc_variable, FLAG),
    CD_FIELD(cd_extension_rules, reads_include_variable, FLAG),
    CD_FIELD(cd_extension_rules, conforming_preprocessor, FLAG),
    CD_RECORDS(cd_extension_rules, gcc_bounds, cd_torch_bounds_shape),
    CD_RECORDS(cd_extension_rules, clang_bounds, cd_torch_bounds_shape),
    CD_FIELD(cd_extension_rules, limits_are_inclusive, FLAG),
};
static const cd_shape cd_extension_rules_shape = CD_SHAPE(cd_extension_rules, extension_fields);

static const cd_field torch_fields[] = {
    CD_FIELD(cd_torch_facts, found, ANSWER),
    CD_RECORD(cd_torch_facts, python, cd_python_shape),
    CD_FIELD(cd_torch_facts, folder, TEXT),
    CD_FIELD(cd_torch_facts, version, TEXT),
    CD_FIELD(cd_torch_facts, has_cuda, ANSWER),
    CD_FIELD(cd_torch_facts, cuda, VERSION),
    CD_FIELD(cd_torch_facts, rocm, FLAG),
    CD_RECORD(cd_torch_facts, extension, cd_extension_rules_shape),
    CD_FIELD(cd_torch_facts, flag_include_folders, STRINGS),
    CD_FIELD(cd_torch_facts, flag_library_folders, STRINGS),
    CD_FIELD(cd_torch_facts, default_root, TEXT),
};
static const cd_shape torch_shape = CD_SHAPE(cd_torch_facts, torch_fields);
const cd_section cd_torch_section = {"torch", &torch_shape};

const cd_torch_facts *cd_torch_in(const cd_facts *facts)
{
    static const cd_torch_facts unknown = {0};
    const cd_torch_facts *torch = cd_section_in(facts, &cd_torch_section);
    return torch ? torch : &unknown;
}
