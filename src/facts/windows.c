#include <cudadoctor/facts.h>

static const cd_field windows_fields[] = {
    CD_RECORDS(cd_windows_facts, user_environment, cd_variable_shape),
};
const cd_shape cd_windows_facts_shape = CD_SHAPE(cd_windows_facts, windows_fields);
