#include <cudadoctor/facts.h>

static const cd_field cmake_fields[] = {
    CD_FIELD(cd_cmake_facts, version, VERSION),
};
const cd_shape cd_cmake_facts_shape = CD_SHAPE(cd_cmake_facts, cmake_fields);
