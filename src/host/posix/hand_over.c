/* Replaces this process with the user's command, so that streams, signals and the exit status need no passing on. */
#include "system.h"

int cd_become(cd_arena *arena, const char *program, cd_strings argv, const cd_env *env)
{
    char **variables = cd_environment_vector(arena, env);
    execve(program, cd_argument_vector(arena, argv), variables);
    int error = errno;
    char **script = error == ENOEXEC ? cd_shell_script_vector(arena, program, argv) : NULL;
    if (script)
        execve(script[0], script, variables);
    return error;
}

static bool hand_over(cd_host *host, const char *program, cd_strings argv, const cd_env *env, int *exit_code)
{
    (void)exit_code;
    cd_real_host *system = cd_real_host_of(host);
    cd_clean_up(system);
    return cd_fail(host, strerror(cd_become(system->arena, program, argv, env)));
}

void cd_install_hand_over(cd_host *host)
{
    host->hand_over = hand_over;
}
