#include <cudadoctor/facts.h>

static const cd_field torch_fields[] = {
    CD_FIELD(cd_torch_facts, version, VERSION),
};
const cd_shape cd_torch_facts_shape = CD_SHAPE(cd_torch_facts, torch_fields);
