/* Reading what the user named: a file, "-" for standard input, or an https URL. */
#ifndef CUDADOCTOR_CLI_INPUT_H
#define CUDADOCTOR_CLI_INPUT_H

#include "cli/cli.h"
#include "net/net.h"

#include <cjson/cJSON.h>

/* Hands the raw bytes to `sink`, piece by piece. False after complaining; a sink that stops early is no failure. */
bool cd_read_source(cd_app *app, const char *source, cd_sink sink);
/* For messages and reports: "standard input", the file, or the URL without the parts that may hold a secret. */
const char *cd_source_name(cd_arena *arena, const char *source);

/* A saved report, which the caller deletes. NULL after complaining. */
cJSON *cd_load_report(cd_app *app, const char *source);

#endif
