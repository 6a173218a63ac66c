#include <cudadoctor/facts.h>

static const cd_field log_fields[] = {
    CD_FIELD(cd_log_facts, name, TEXT),
};
const cd_shape cd_log_facts_shape = CD_SHAPE(cd_log_facts, log_fields);
