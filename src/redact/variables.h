/* On Windows, `nvcc -v` and `--dryrun` print the whole environment; so does many a wrapper script. */
#ifndef CUDADOCTOR_REDACT_VARIABLES_H
#define CUDADOCTOR_REDACT_VARIABLES_H

#include "redact/span.h"

/* The text without its lines that show a variable which no build reads. `recorded` has those in the report's facts. */
const char *cd_without_other_variables(const cd_table *recorded, const char *text);

#endif
