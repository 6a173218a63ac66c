/* cmocka, and a fixture whose state is an arena. */
#ifndef CUDADOCTOR_TESTS_FIXTURE_H
#define CUDADOCTOR_TESTS_FIXTURE_H

#include "base/base.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static inline int arena_set_up(void **state)
{
    *state = cd_arena_create();
    return 0;
}

static inline int arena_tear_down(void **state)
{
    cd_arena_destroy(*state);
    return 0;
}

#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, arena_set_up, arena_tear_down)
/* Compares a list with its items joined by "|". */
#define assert_list(arena, list, expected) assert_string_equal(cd_join((arena), (list), "|"), (expected))

#endif
