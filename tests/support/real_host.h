/* A cmocka fixture: this system's real host, and a folder to work in that goes with it. */
#ifndef CUDADOCTOR_TESTS_REAL_HOST_H
#define CUDADOCTOR_TESTS_REAL_HOST_H

#include "host/host.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct real_host {
    cd_host *host;
    cd_arena *arena;
    const char *folder;
} real_host;

int real_host_set_up(void **state);
int real_host_tear_down(void **state);
#define REAL_HOST_TEST(test) cmocka_unit_test_setup_teardown(test, real_host_set_up, real_host_tear_down)

/* All three take a name within the folder. */
const char *real_path_of(const real_host *real, const char *name);
const char *real_write(const real_host *real, const char *name, const char *text);
const char *real_read(const real_host *real, const char *name);
/* The sorted names in the folder, joined by blanks. */
const char *real_names(const real_host *real);
const char *real_error(const real_host *real);
/* Starts the job and waits for it. */
cd_job real_run(const real_host *real, cd_job job);

#endif
