/* How Clang's facts are saved. */
#include "compilers/clang/facts.h"

static const cd_field attempt_fields[] = {
    CD_FIELD(cd_clang_attempt, program, TEXT),
    CD_FIELD(cd_clang_attempt, cuda_path, TEXT),
    CD_FIELD(cd_clang_attempt, archs, STRINGS),
    CD_FIELD(cd_clang_attempt, version, VERSION),
    CD_FIELD(cd_clang_attempt, installation, TEXT),
    CD_FIELD(cd_clang_attempt, gcc, TEXT),
    CD_FIELD(cd_clang_attempt, include_folders, STRINGS),
    CD_FIELD(cd_clang_attempt, arch, NUMBER),
    CD_FIELD(cd_clang_attempt, compiles, ANSWER),
    CD_FIELD(cd_clang_attempt, complaint, TEXT),
    CD_FIELD(cd_clang_attempt, untrusted, FLAG),
};
static const cd_shape attempt_shape = CD_SHAPE(cd_clang_attempt, attempt_fields);

static const cd_field clang_fields[] = {CD_RECORDS(cd_clang_facts, attempts, attempt_shape)};
static const cd_shape clang_shape = CD_SHAPE(cd_clang_facts, clang_fields);
const cd_section cd_clang_section = {"clang", &clang_shape};
