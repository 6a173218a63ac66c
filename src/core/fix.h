/* A fix is data: `check` prints it, and `env` and `run` apply its changes. */
#ifndef CUDADOCTOR_CORE_FIX_H
#define CUDADOCTOR_CORE_FIX_H

#include "base/base.h"

typedef enum {
    CD_SET,
    CD_UNSET,
    CD_PREPEND, /* puts `value` first in a list variable such as PATH */
    CD_REMOVE,  /* takes every `value` out of a list variable */
    CD_ACTIVATE /* runs the vcvars script `value` with `arguments`, and keeps the environment that it leaves */
} cd_change_kind;

typedef struct cd_change {
    cd_change_kind kind;
    const char *name;
    const char *value;
    cd_strings arguments;
} cd_change;

typedef CD_LIST(cd_change) cd_changes;

/* A command that only the user may run: `argv`, to be quoted for their shell, or else a ready-made `line`. */
typedef struct cd_step {
    cd_strings argv;
    const char *line;
} cd_step;

typedef struct cd_fix {
    const char *summary;
    cd_changes changes;
    CD_LIST(cd_step) steps;
    /* The changes cure this shell by themselves, and the steps only make that last. Without this, the changes of a fix
       that has steps are taken to depend on them, and `env` and `run` leave them alone. */
    bool steps_are_optional;
} cd_fix;

#endif
