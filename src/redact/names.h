/* Replaces the names of people, machines and folders. All of a report is read first, so that one name is replaced alike
   everywhere. The blanks and punctuation in a name stay, because they break builds. */
#ifndef CUDADOCTOR_REDACT_NAMES_H
#define CUDADOCTOR_REDACT_NAMES_H

#include "redact/harmless.h"
#include "redact/redact.h"

typedef enum {
    CD_FROM_ADVICE,  /* the program's own words, in which only homes and addresses can be private */
    CD_FROM_MACHINE, /* its owner is known, and programs made up the names in its temporary folder */
    CD_FROM_LOG
} cd_text_origin;

typedef struct cd_private_names cd_private_names;

cd_private_names *cd_private_names_of(const cd_known_words *known, cd_os os, const cd_personal *personal);
void cd_learn_names(cd_private_names *names, const char *text, cd_text_origin origin);
const char *cd_hide_names(cd_private_names *names, const char *text);

/* Sets the flag of each byte that is part of a private name in this text from a log. */
void cd_flag_names(const cd_known_words *known, const char *text, bool *flags);

#endif
