/* Reading what a driver says, and which code runs on which GPU. */
#include "core/fit.h"
#include "machine/driver/probe.h"
#include "machine/driver/resolve.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static int set_up(void **state)
{
    *state = cd_arena_create();
    return 0;
}

static int tear_down(void **state)
{
    cd_arena_destroy(*state);
    return 0;
}

static void cudas_list_replaces_nvmls(void **state)
{
    cd_driver_facts driver = {0};
    cd_parse_driver_answer(*state,
                           "library=/lib/libcuda.so.1\r\ncuda=12040\nWARNING: stray text\nnvml=0\nversion=550.54.15\n"
                           "list=NVML\nhidden-gpu=7.5 Tesla T4\ngpu=12.0 NVIDIA RTX\n"
                           "initialized=0 \nlist=CUDA\ngpu=12.0 NVIDIA RTX\n",
                           &driver);
    assert_string_equal(driver.library, "/lib/libcuda.so.1");
    assert_string_equal(cd_release_text(*state, driver.cuda), "12.4");
    assert_int_equal(driver.initialization.passed, CD_YES);
    assert_int_equal(driver.gpus.count, 1);
    assert_int_equal(driver.gpus.items[0]->arch, 120);
    assert_false(driver.stub);
}

static void old_and_new_stubs(void **state)
{
    static const char *const answers[] = {"cuda-error=34\n", "cuda-error=-1\ninitialized=-1 \n"};
    for (size_t i = 0; i < CD_COUNT(answers); i++) {
        cd_driver_facts driver = {0};
        cd_parse_driver_answer(*state, answers[i], &driver);
        assert_true(driver.stub);
        assert_int_not_equal(driver.initialization.passed, CD_YES);
    }
}

static void module_versions(void **state)
{
    assert_string_equal(
        cd_parse_module_version(*state, "NVRM version: NVIDIA UNIX x86_64 Kernel Module  535.54.03  Tue Jun  6\n"),
        "535.54.03");
    assert_string_equal(
        cd_parse_module_version(*state, "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  570.26  Release"),
        "570.26");
    assert_null(cd_parse_module_version(*state, "NVRM version: NVIDIA\nGCC version: 12.2.0\n"));
    assert_null(cd_parse_module_version(*state, NULL));
}

static void windows_versions(void **state)
{
    assert_string_equal(cd_windows_driver_version(*state, cd_version_parse("32.0.15.6094")), "560.94");
    assert_string_equal(cd_windows_driver_version(*state, cd_version_parse("32.0.16.102")), "601.02");
    assert_null(cd_windows_driver_version(*state, cd_version_parse("10.0.19041.1")));
}

static void launches(void **state)
{
    assert_int_equal(cd_parse_launch(*state, "ok\r\n", 0).passed, CD_YES);
    assert_int_equal(cd_parse_launch(*state, "", 0).passed, CD_NO);
    cd_cuda_result failed = cd_parse_launch(*state, "noise\nerror 209: no kernel image\n", 1);
    assert_int_equal(failed.code, CD_CUDA_NO_KERNEL_IMAGE);
    assert_string_equal(failed.text, "no kernel image");
}

static void code_for_gpus(void **state)
{
    static const struct {
        const char *built;
        int gpu;
        cd_gpu_code code;
    } cases[] = {
        {"80-real", 86, CD_CODE_BINARY}, {"86-real", 80, CD_CODE_NONE}, {"80-real", 90, CD_CODE_NONE},
        {"80", 90, CD_CODE_PTX},         {"100", 90, CD_CODE_NONE},     {"90-virtual", 90, CD_CODE_PTX},
        {"90a", 90, CD_CODE_BINARY},     {"90a", 100, CD_CODE_NONE},    {"100a", 103, CD_CODE_NONE},
        {"100f", 103, CD_CODE_BINARY},   {"100f", 120, CD_CODE_NONE},   {"8.6+PTX", 120, CD_CODE_PTX},
        {"all", 61, CD_CODE_NONE},       {"all", 89, CD_CODE_BINARY},   {"all-major", 120, CD_CODE_PTX},
        {NULL, 61, CD_CODE_NONE},        {NULL, 86, CD_CODE_PTX},       {"nonsense", 86, CD_CODE_UNKNOWN},
    };
    cd_toolkit toolkit = {.version = cd_version_of(13, 0), .archs = CD_STRINGS(*state, "90", "75", "80")};
    for (size_t i = 0; i < CD_COUNT(cases); i++) {
        cd_toolchain picked = {.arena = *state, .toolkit = &toolkit, .default_arch = cd_default_arch(&toolkit)};
        if (cases[i].built)
            cd_add_arch(&picked, cases[i].built, CD_ARCH_OF_OUR_OPTION, "--arch");
        if (cd_code_for(&picked, &(cd_gpu){.arch = cases[i].gpu}) != cases[i].code)
            fail_msg("%s on sm_%d", cd_or(cases[i].built, "the default"), cases[i].gpu);
    }
}

static void minor_version_compatibility_began_with_11(void **state)
{
    (void)state;
    assert_true(cd_driver_serves(&(cd_driver_facts){.cuda = cd_version_of(11, 0)}, cd_version_of(11, 8)));
    assert_false(cd_driver_serves(&(cd_driver_facts){.cuda = cd_version_of(11, 8)}, cd_version_of(12, 0)));
    assert_false(cd_driver_serves(&(cd_driver_facts){.cuda = cd_version_of(10, 1)}, cd_version_of(10, 2)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cudas_list_replaces_nvmls),
        cmocka_unit_test(old_and_new_stubs),
        cmocka_unit_test(module_versions),
        cmocka_unit_test(windows_versions),
        cmocka_unit_test(launches),
        cmocka_unit_test(code_for_gpus),
        cmocka_unit_test(minor_version_compatibility_began_with_11),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
