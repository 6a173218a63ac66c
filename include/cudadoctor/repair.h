/* Turning fixes into shell commands, and finding an environment in which the build works. */
#ifndef CUDADOCTOR_REPAIR_H
#define CUDADOCTOR_REPAIR_H

#include <cudadoctor/rules.h>

/* The shell that the user is most likely typing in. Never CD_GITHUB. */
cd_shell cd_guess_shell(cd_host *host, cd_arena *arena, const cd_env *env);
/* The same, but on Windows it may also be Git Bash, for which only `env` writes. */
cd_shell cd_guess_evaluating_shell(cd_host *host, cd_arena *arena, const cd_env *env);

/* One word, or one whole command, that this shell takes as data. */
const char *cd_quote(cd_arena *arena, cd_shell shell, const char *word);
const char *cd_quote_command(cd_arena *arena, cd_shell shell, cd_strings argv);

/* The lines to paste: the changes, then the steps. */
cd_strings cd_fix_commands(cd_arena *arena, const cd_fix *fix, cd_shell shell);

/* Whether `env` and `run` would apply this fix. */
bool cd_fix_is_automatic(const cd_fix *fix);
/* Whether there are errors, and each root cause has such a fix: `check` then points to `run`. */
bool cd_run_would_cure(const cd_findings *findings);

#endif
