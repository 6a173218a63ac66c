/* Comparing lists of text, for cd_diff_reports. */
#ifndef CUDADOCTOR_REPORT_COMPARE_H
#define CUDADOCTOR_REPORT_COMPARE_H

#include "base/base.h"

/* For each key, one more than the index of its equal in `others`, or 0. Repeated keys are paired in order. */
size_t *cd_pair_keys(cd_arena *arena, cd_strings keys, cd_strings others);
/* Given those pairs, marks the fewest keys that must move to give the other order. */
bool *cd_moved_keys(cd_arena *arena, const size_t *pairs, size_t count);

/* The text with a "*" for each temporary name, date and time. */
const char *cd_without_noise(cd_arena *arena, const char *text);

#endif
