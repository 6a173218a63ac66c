#include "core/facts/build.h"

const char *const cd_trial_status_names[] = {"skipped", "passed", "failed", NULL};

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
