#include "core/facts/log.h"

static const cd_field detail_fields[] = {
    CD_FIELD(cd_log_detail, name, TEXT),
    CD_FIELD(cd_log_detail, value, TEXT),
};
static const cd_shape detail_shape = CD_SHAPE(cd_log_detail, detail_fields);

static const cd_field cause_fields[] = {
    CD_FIELD(cd_log_cause, id, TEXT),        CD_FIELD(cd_log_cause, message, TEXT),
    CD_FIELD(cd_log_cause, subject, TEXT),   CD_FIELD(cd_log_cause, lines, STRINGS),
    CD_FIELD(cd_log_cause, caused_by, TEXT), CD_FIELD(cd_log_cause, rival_of, TEXT),
};
static const cd_shape cause_shape = CD_SHAPE(cd_log_cause, cause_fields);

static const cd_field log_fields[] = {
    CD_FIELD(cd_log_facts, name, TEXT),
    CD_RECORDS(cd_log_facts, causes, cause_shape),
    CD_RECORDS(cd_log_facts, details, detail_shape),
    CD_FIELD(cd_log_facts, first_own_error, TEXT),
};
const cd_shape cd_log_facts_shape = CD_SHAPE(cd_log_facts, log_fields);
