#include "host/host.h"

int main(int argc, char **argv)
{
    cd_arena *arena = cd_arena_create();
    cd_strings arguments = {.known = true};
    for (int i = 1; i < argc; i++)
        cd_strings_add(arena, &arguments, argv[i]);

    cd_host *host = cd_host_open();
    int exit_code = cd_main(host, arena, arguments);
    cd_host_close(host);
    cd_arena_destroy(arena);
    return exit_code;
}
