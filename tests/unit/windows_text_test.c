/* The text that the Windows probes and resolvers take apart. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "machine/msvc/probe.h"
#include "machine/msvc/resolve.h"
#include <cmocka.h>

static int make_arena(void **state)
{
    *state = cd_arena_create();
    return 0;
}

static int free_arena(void **state)
{
    cd_arena_destroy(*state);
    return 0;
}

static void banners_are_read_in_any_language(void **state)
{
    static const char *const banners[][3] = {
        {"Microsoft (R) C/C++ Optimizing Compiler Version 19.44.35211 for x64\r\n", "19.44.35211", "x64"},
        {"Microsoft (R) C/C++-Optimierungscompiler Version 19.29.30145 f\xC3\xBCr x86", "19.29.30145", "x86"},
        {"\xE7\x94\xA8\xE4\xBA\x8E x64 \xE7\x9A\x84 Microsoft (R) C/C++ 19.39.33523 \xE7\x89\x88", "19.39.33523",
         "x64"},
        {"Microsoft (R) 32-bit C/C++ Optimizing Compiler Version 16.00.40219.01 for 80x86", "16.0.40219.1", "x86"},
        {"wrapper 14.2.1\nMicrosoft (R) C/C++ Optimizing Compiler Version 19.50.35717 for ARM64", "19.50.35717",
         "arm64"},
    };
    for (size_t i = 0; i < CD_COUNT(banners); i++) {
        cd_compiler cl = {0};
        cd_parse_cl_banner(*state, banners[i][0], &cl);
        assert_int_equal(cd_version_compare(cl.version, cd_version_parse(banners[i][1])), 0);
        assert_string_equal(cl.target, banners[i][2]);
    }
    cd_compiler other = {0};
    cd_parse_cl_banner(*state, "g++ (x64) 14.2.0", &other);
    assert_false(cd_version_known(other.version));
    assert_null(other.target);
}

static void the_standard_library_names_its_oldest_cuda(void **state)
{
    cd_toolset toolset = {0};
    cd_parse_stl_header(*state, "#error STL1000: Unexpected compiler version, expected Clang 11.0.0 or newer.\n",
                        &toolset);
    cd_parse_stl_header(*state, NULL, &toolset);
    assert_false(cd_version_known(toolset.least_cuda));
    cd_parse_stl_header(
        *state, "#if X\r\n_EMIT_STL_ERROR(STL1002, \"Unexpected compiler version, expected CUDA 12.4 or newer.\");",
        &toolset);
    assert_string_equal(cd_version_text(*state, toolset.least_cuda), "12.4");
    assert_int_equal(toolset.least_cuda_line, 2);
}

static void the_last_folder_is_the_target(void **state)
{
    static const char *const layouts[][4] = {
        {"C:\\vs\\VC\\Tools\\MSVC\\14.44.35207\\bin\\HostX86\\x64\\cl.exe", "C:\\vs", "x86", "x64"},
        {"c:/vs/vc/tools/msvc/14.29.30133/bin/Hostx64/x86/cl.exe", "c:\\vs", "x64", "x86"},
        {"C:\\vs\\VC\\bin\\cl.exe", "C:\\vs", "x86", "x86"},
        {"C:\\vs\\VC\\bin\\amd64\\cl.exe", "C:\\vs", "x64", "x64"},
        {"C:\\vs\\VC\\bin\\x86_amd64\\cl.exe", "C:\\vs", "x86", "x64"},
    };
    for (size_t i = 0; i < CD_COUNT(layouts); i++) {
        cd_cl_layout layout = cd_cl_layout_of(*state, layouts[i][0]);
        assert_string_equal(layout.root, layouts[i][1]);
        assert_string_equal(layout.host, layouts[i][2]);
        assert_string_equal(layout.target, layouts[i][3]);
    }
    assert_null(cd_cl_layout_of(*state, "C:\\coverage\\bin\\x64\\cl.exe").root);
    assert_null(cd_cl_layout_of(*state, "cl.exe").root);
}

static void only_variables_that_are_set_expand(void **state)
{
    cd_env env = {0};
    cd_env_set(*state, &env, CD_WINDOWS, "SystemRoot", "C:\\Windows");
    assert_string_equal(cd_expand_variables(*state, &env, "%systemroot%\\a;%GONE%\\b;%SYSTEMROOT%;100%"),
                        "C:\\Windows\\a;%GONE%\\b;C:\\Windows;100%");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(banners_are_read_in_any_language),
        cmocka_unit_test(the_standard_library_names_its_oldest_cuda),
        cmocka_unit_test(the_last_folder_is_the_target),
        cmocka_unit_test(only_variables_that_are_set_expand),
    };
    return cmocka_run_group_tests(tests, make_arena, free_arena);
}
