/* What consoles, CI systems and package managers add to a line, and how to take it off again. */
#ifndef CUDADOCTOR_EXPLAIN_CLEAN_H
#define CUDADOCTOR_EXPLAIN_CLEAN_H

#include "base/base.h"

bool cd_line_is_ascii(const char *line, size_t size);
/* Whether the line is printable ASCII with no colour codes, so that it needs no tidying. */
bool cd_line_is_plain(const char *line, size_t size);
/* Removes colour codes and control characters, and spells UTF-8's punctuation in ASCII. Returns the new size, which is
   never larger, so `out` may be the line itself. */
size_t cd_line_tidy(const char *line, size_t size, char *out);
/* The length of the timestamps, job numbers and indentation in front of the tool's own words. */
size_t cd_line_prefix(const char *line, size_t size, bool *is_indented);

#endif
