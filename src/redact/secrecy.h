/* What the name of a variable, a macro or an option says about its value. */
#ifndef CUDADOCTOR_REDACT_SECRECY_H
#define CUDADOCTOR_REDACT_SECRECY_H

#include "redact/span.h"

typedef enum {
    CD_SAYS_NOTHING,
    CD_SAYS_PERSON,  /* --user, AUTHOR */
    CD_HINTS_SECRET, /* KEY */
    CD_SAYS_SECRET   /* API_TOKEN */
} cd_secrecy;

cd_secrecy cd_secrecy_of(cd_span name);
/* Whether compilers, build tools or this program read the variable, so that it holds paths, flags or versions. */
bool cd_is_build_variable(cd_span name);

#endif
