/* Turning fixes into shell commands, and finding an environment in which the build works. */
#ifndef CUDADOCTOR_REPAIR_REPAIR_H
#define CUDADOCTOR_REPAIR_REPAIR_H

#include "doctor/judge.h"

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

/* The `run` command that repairs the build that these facts describe. */
const char *cd_run_example(cd_arena *arena, const cd_facts *facts);

/* One fix that was applied, and the variables that it changed. */
typedef struct cd_remedy {
    const cd_finding *finding;
    cd_env before;
    cd_env after;
} cd_remedy;

typedef struct cd_repair {
    cd_env env;
    const cd_diagnosis *diagnosis; /* of `env` */
    CD_LIST(cd_remedy) remedies;
    cd_strings problems; /* why a fix could not be applied */
} cd_repair;

/* Applies the findings' fixes to a copy of the environment, one at a time, and examines the machine again after each.
   Only those that help are kept. */
cd_repair cd_find_repair(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build);
/* Whether the build is sure to fail even so: the trial failed, or a file that it requires is missing. */
bool cd_repair_is_hopeless(const cd_repair *repair);
/* What was changed and why, and the errors that remain with their fixes. Empty if there is neither. */
const char *cd_repair_text(cd_arena *arena, const cd_repair *repair);

/* Any kind but CD_ACTIVATE. */
void cd_apply_change(cd_arena *arena, cd_os os, cd_env *env, const cd_change *change);
/* A CD_SET or CD_UNSET for each variable that differs. */
cd_changes cd_env_differences(cd_arena *arena, cd_os os, const cd_env *before, const cd_env *after);
/* The entries of one list, such as PATH, that the other lacks. */
cd_strings cd_entries_missing_from(cd_arena *arena, cd_os os, const char *list, const char *other);

/* What takes a shell from one environment to another. It gives whole values, so applying it again changes nothing. */
typedef struct cd_script {
    const char *text;    /* for CD_GITHUB, what goes to GITHUB_ENV */
    const char *path;    /* and to GITHUB_PATH */
    const char *refusal; /* instead of both: the variable that this shell cannot take, and why */
} cd_script;

cd_script cd_write_script(cd_host *host, cd_arena *arena, cd_shell shell, const cd_env *before, const cd_env *after);

/* Adds what `run`'s command says of the build to what its options said. */
void cd_infer_build(cd_arena *arena, cd_os os, cd_strings command, cd_build *build);
/* A first configuration that fails leaves the nvcc that it found in the cache, where no variable can replace it.
   Gives the options that have this CMake command search again; none if that is not the case. */
cd_strings cd_options_to_search_again(cd_arena *arena, const cd_diagnosis *diagnosis);
/* The file that a shell would take the name for, which may not be one that can be started; NULL if there is none. */
const char *cd_locate_command(cd_host *host, cd_arena *arena, const cd_env *env, const char *name);

#endif
