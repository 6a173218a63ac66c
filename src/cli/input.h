/* Reading what the user named: a file, "-" for standard input, or an https URL. */
#ifndef CUDADOCTOR_CLI_INPUT_H
#define CUDADOCTOR_CLI_INPUT_H

#include "cli/cli.h"
#include "input/unpack.h"

#include <cjson/cJSON.h>

/* Shows the visitor each file that the source is or holds. False after complaining. */
bool cd_read_source(cd_app *app, const char *source, cd_file_visitor visitor);
/* Whether --report names nothing, or a file that may be replaced. False after complaining. */
bool cd_may_write_report(cd_app *app);

/* A saved report, which the caller deletes. NULL after complaining. */
cJSON *cd_load_report(cd_app *app, const char *source);

#endif
