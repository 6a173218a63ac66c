/* Hides secrets where they are found, and then wherever else their values appear. */
#ifndef CUDADOCTOR_REDACT_SECRETS_H
#define CUDADOCTOR_REDACT_SECRETS_H

#include "redact/harmless.h"
#include "redact/literals.h"

typedef struct cd_secrets {
    const cd_known_words *known;
    cd_strings values;
    cd_literals literals;
} cd_secrets;

/* A text, or one argument of a command. In an argument, a value runs on past blanks. */
typedef struct cd_secret_context {
    bool is_argument;
    const char *option; /* the argument before, if this may be its value */
} cd_secret_context;

#define CD_RUNNING_TEXT ((cd_secret_context){false, NULL})

cd_secrets cd_no_secrets(const cd_known_words *known);
void cd_learn_secret(cd_secrets *secrets, const char *value);
void cd_learn_secrets(cd_secrets *secrets, const char *text, cd_secret_context context);
void cd_learn_secrets_of_environment(cd_secrets *secrets, const cd_env *env);
const char *cd_hide_secrets(const cd_secrets *secrets, const char *text, cd_secret_context context);

/* Sets the flag of each byte that is part of a secret, by what this text alone shows. */
void cd_flag_secrets(const cd_known_words *known, const char *text, bool *flags);
/* The text, with REDACTED for each run of flagged bytes. Blanks stay, because they split arguments. */
const char *cd_redact_flagged(cd_arena *arena, const char *text, const bool *flags);

#endif
