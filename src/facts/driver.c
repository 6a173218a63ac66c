#include <cudadoctor/facts.h>

static const cd_field driver_fields[] = {
    CD_FIELD(cd_driver_facts, version, VERSION),
};
const cd_shape cd_driver_facts_shape = CD_SHAPE(cd_driver_facts, driver_fields);
