/* The project reader, on files in memory. What it finds is written as one line, in which "?" marks doubt. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "support/memory_host.h"
#include "tools/cmake/reader/project.h"
#include <cmocka.h>

#define START "cmake_minimum_required(VERSION 3.24)\nproject(p CXX CUDA)\nfind_package(CUDAToolkit)\n"
#define APP START "add_executable(app a.cu)\n"
#define LINK(items) "target_link_libraries(app PRIVATE " items ")\n"

typedef struct fixture {
    cd_arena *arena;
    memory_host *machine;
    cd_facts facts;
    cd_project_reading reading;
} fixture;

static int set_up(void **state)
{
    cd_arena *arena = cd_arena_create();
    fixture *f = *state = CD_NEW(arena, fixture);
    f->arena = arena;
    f->machine = memory_host_create(arena, CD_LINUX);
    f->facts.system.current_folder = "/p";
    cd_cmake_facts *cmake = cd_add_section(arena, &f->facts, &cd_cmake_section);
    cmake->version = cd_version_parse("3.28.3");
    f->reading =
        (cd_project_reading){.arena = arena, .host = &f->machine->host, .facts = &f->facts, .env = &f->machine->env};
    f->reading.call.source_folder = "/p";
    return 0;
}

static int tear_down(void **state)
{
    cd_arena_destroy(((fixture *)*state)->arena);
    return 0;
}

static cd_cmake_project read_text(fixture *f, const char *text)
{
    memory_add_file(f->machine, "/p/CMakeLists.txt", text);
    f->reading.scripts.count = 0;
    return cd_read_project(&f->reading);
}

static const char *line_of(fixture *f, cd_cmake_demands demands)
{
    cd_strings words = {0};
    CD_EACH (const cd_cmake_demand, demand, demands)
        cd_strings_add(
            f->arena, &words,
            cd_format(f->arena, "%s%s%s", demand->name, demand->optional ? "~" : "", demand->uncertain ? "?" : ""));
    return cd_join(f->arena, words, " ");
}

static const char *setting(const cd_cmake_project *project, const char *name)
{
    const cd_cmake_setting *found = cd_setting_named(&project->settings, name);
    return found ? cd_or(found->value, "unknown") : "unset";
}

typedef struct example {
    const char *text;
    const char *expected;
} example;

static void check_examples(fixture *f, const example *examples, size_t count, size_t member)
{
    for (size_t i = 0; i < count; i++) {
        cd_cmake_project project = read_text(f, examples[i].text);
        const char *found = line_of(f, *(cd_cmake_demands *)(void *)((char *)&project + member));
        if (!cd_equals(found, examples[i].expected))
            fail_msg("\"%s\", not \"%s\", in:\n%s", found, examples[i].expected, examples[i].text);
    }
}

static void follows_the_syntax(void **state)
{
    static const example examples[] = {
        {APP "TARGET_LINK_LIBRARIES (app\n  CUDA::cufft # CUDA::cublas\n  \"CUDA::curand\")",
         "CUDA::cufft CUDA::curand"},
        {APP "#[==[ ]]\n" LINK("CUDA::cublas") "]==]\n" LINK("#[[CUDA::npps]] [[CUDA::cufft]]"), "CUDA::cufft"},
        {APP "message(\"a \\\" # ) CUDA::cublas\n\")\nadd_definitions(-DA=\"b ) c\")\n" LINK("CUDA::cufft"),
         "CUDA::cufft"},
        {APP LINK("CUDA::cufft") "target_link_libraries(app CUDA::cublas", "CUDA::cufft"},
        {APP "set(A fft)\nset(L_fft \"CUDA::cu${A};m\")\n" LINK("${L_${A}}"), "CUDA::cufft"},
        {APP "set(L CUDA::cublas CUDA::cufft)\nlist(REMOVE_ITEM L CUDA::cublas)\n" LINK("${L}"), "CUDA::cufft"},
        {APP "set(UNUSED CUDA::cublas)", ""},
    };
    check_examples(*state, examples, CD_COUNT(examples), offsetof(cd_cmake_project, libraries));
}

static void tells_whether_cuda_is_optional(void **state)
{
#define HOST "project(p CXX)\nadd_executable(app a.cpp)\n"
#define CHECKED HOST "check_language(CUDA)\nif(CMAKE_CUDA_COMPILER)\nenable_language(CUDA)\n"
#define FOUND HOST "find_package(CUDAToolkit)\nif(CUDAToolkit_FOUND)\n"
    static const struct {
        const char *text;
        bool finds_toolkit;
        bool builds;
    } examples[] = {
        {CHECKED "add_library(k k.cu)\nendif()", false, true},
        {CHECKED "else()\nmessage(WARNING none)\nendif()", false, true},
        {CHECKED "else()\nmessage(FATAL_ERROR none)\nendif()", false, false},
        {CHECKED "endif()\nadd_library(k k.cu)", false, false},
        {CHECKED "endif()\nfind_package(CUDAToolkit REQUIRED)", false, false},
        {CHECKED "endif()\nfind_package(CUDAToolkit REQUIRED)", true, true},
        {HOST "check_language(CUDA)\nenable_language(CUDA)", false, false},
        {FOUND LINK("CUDA::cublas") "endif()", false, true},
        {FOUND "endif()\n" LINK("CUDA::cublas"), false, false},
        {FOUND "enable_language(CUDA)\nendif()", false, true},
        {FOUND "enable_language(CUDA)\nendif()", true, false},
    };
    fixture *f = *state;
    for (size_t i = 0; i < CD_COUNT(examples); i++) {
        (void)read_text(f, examples[i].text);
        cd_strings missing = CD_STRINGS(f->arena, examples[i].finds_toolkit ? NULL : "CUDAToolkit");
        if (cd_builds_without_nvcc(&f->reading, missing) != examples[i].builds)
            fail_msg("wrong about:\n%s", examples[i].text);
    }
}

static void keeps_the_flags_that_make_a_toolchain_work(void **state)
{
    cd_cmake_project project =
        read_text(*state, "set(CMAKE_CUDA_FLAGS \"-allow-unsupported-compiler -U_GNU_SOURCE -L/opt/lib -DKEY=secret "
                          "-Xcompiler=/D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH=1\")\nproject(p CUDA)\n"
                          "string(APPEND CMAKE_CUDA_FLAGS \" -DTOO_LATE\")");
    assert_string_equal(
        setting(&project, "CMAKE_CUDA_FLAGS"),
        "-allow-unsupported-compiler -U_GNU_SOURCE -L/opt/lib -D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH");
}

static void notes_policies_that_cmake_4_refuses(void **state)
{
    assert_non_null(read_text(*state, "cmake_minimum_required(VERSION 3.4)").old_policies.name);
    assert_null(read_text(*state, "cmake_minimum_required(VERSION 3.5)").old_policies.name);
    assert_null(read_text(*state, "cmake_minimum_required(VERSION 2.8...3.10)").old_policies.name);
    assert_null(read_text(*state, "set(CMAKE_POLICY_VERSION_MINIMUM 3.5)\ncmake_minimum_required(VERSION 2.8)")
                    .old_policies.name);
}

static void forgets_what_dash_u_names(void **state)
{
    fixture *f = *state;
    memory_add_file(f->machine, "/p/b/CMakeCache.txt", "A:FILEPATH=/a\nAB:STRING=b\n");
    f->reading.call = cd_read_cmake_call(&f->reading, CD_STRINGS(f->arena, "-U", "A", "-B", "b"));
    cd_cmake_cache cache = {0};
    cd_cmake_settings entries = cd_read_cache(&f->reading, f->reading.call.build_folder, &cache);
    assert_null(cd_setting_named(&entries, "A"));
    assert_non_null(cd_setting_named(&entries, "AB"));
}

#define UNDER(condition)                                                                                               \
    APP "option(A \"\" ON)\noption(B \"\")\nfind_library(U u)\nif(" condition ")\n" LINK("CUDA::cufft") "endif()"

static void decides_conditions(void **state)
{
    static const example examples[] = {
        {UNDER("A"), "CUDA::cufft"},
        {UNDER("B"), ""},
        {UNDER("U"), "CUDA::cufft?"},
        {UNDER("NEVER_SET"), ""},
        {UNDER("U AND B"), ""},
        {UNDER("U OR NOT (B OR WIN32)"), "CUDA::cufft"},
        {UNDER("A OR A AND B"), ""},
        {UNDER("\"A\""), ""},
        {UNDER("MPI_FOUND"), "CUDA::cufft?"},
        {UNDER("CUDAToolkit_FOUND AND CMAKE_CUDA_COMPILER"), "CUDA::cufft"},
        {UNDER("CMAKE_VERSION VERSION_LESS 3.9"), ""},
        {UNDER("12.10 LESS 12.9"), "CUDA::cufft"},
        {UNDER("CUDAToolkit_VERSION VERSION_LESS 12.9"), "CUDA::cufft?"},
        {UNDER("CMAKE_SYSTEM_NAME MATCHES \"^Win|Darwin\""), ""},
        {UNDER("CMAKE_SYSTEM_NAME STREQUAL Linux"), "CUDA::cufft"},
        {UNDER("CMAKE_SYSTEM_NAME MATCHES \"L.*\""), "CUDA::cufft?"},
        {UNDER("DEFINED ENV{HOME} AND NOT DEFINED ENV{NONE}"), "CUDA::cufft"},
        {UNDER("EXISTS ${CMAKE_SOURCE_DIR}/none"), ""},
        {UNDER("TARGET CUDA::cufft"), ""},
        {APP "find_package(Other)\nif(NEVER_SET)\n" LINK("CUDA::cufft") "endif()", "CUDA::cufft?"},
        {APP "if(WIN32)\n" LINK("CUDA::npps") "elseif(X_FOUND)\n" LINK("CUDA::cufft") "else()\n" LINK(
             "CUDA::curand") "endif()",
         "CUDA::cufft? CUDA::curand?"},
        {APP "set(L CUDA::cufft)\nif(X_FOUND)\nlist(APPEND L CUDA::cublas)\nendif()\n" LINK("${L}"),
         "CUDA::cufft CUDA::cublas?"},
        {APP "if(X_FOUND)\nreturn()\nendif()\n" LINK("CUDA::cufft"), "CUDA::cufft?"},
        {APP "if(UNIX)\nreturn()\nendif()\n" LINK("CUDA::cufft"), ""},
        {APP "cmake_dependent_option(D \"\" ON \"UNIX;NOT UNIX\" OFF)\nif(D)\n" LINK("CUDA::cufft") "endif()", ""},
        {APP LINK("$<$<BOOL:OFF>:CUDA::npps> $<IF:$<PLATFORM_ID:Linux>,CUDA::cufft,CUDA::cublas>"), "CUDA::cufft"},
        {APP LINK("$<$<CONFIG:Debug>:CUDA::cufft CUDA::npps> $<TARGET_NAME_IF_EXISTS:CUDA::cublas>"),
         "CUDA::cufft? CUDA::npps?"},
    };
    check_examples(*state, examples, CD_COUNT(examples), offsetof(cd_cmake_project, libraries));
}

static void follows_calls_loops_and_targets(void **state)
{
    static const example examples[] = {
        {APP "function(never)\n" LINK("CUDA::cufft") "endfunction()", ""},
        {APP "function(use x)\n" LINK("CUDA::${x} ${ARGN}") "endfunction()\nUSE(cufft CUDA::npps)",
         "CUDA::cufft CUDA::npps"},
        {APP "function(f)\nset(A CUDA::npps)\nset(B CUDA::cufft PARENT_SCOPE)\nendfunction()\nf()\n" LINK("${A} ${B}"),
         "CUDA::cufft"},
        {APP "macro(f x)\nset(A ${x})\nendmacro()\nf(CUDA::cufft)\n" LINK("${A} ${x}"), "CUDA::cufft"},
        {APP "function(f)\ncmake_parse_arguments(F SKIP NAME LINK ${ARGN})\nif(NOT F_SKIP)\n" LINK(
             "${F_LINK}") "endif()\nendfunction()\nf(LINK CUDA::cufft NAME CUDA::npps)\nf(SKIP LINK CUDA::cublas)",
         "CUDA::cufft"},
        {APP "foreach(x cufft npps curand)\nif(x STREQUAL npps)\nbreak()\nendif()\n" LINK("CUDA::${x}") "endforeach()",
         "CUDA::cufft"},
        {APP "foreign_add(x LINK CUDA::cufft)", "CUDA::cufft?"},
        {APP "add_library(CUDA::nvToolsExt INTERFACE IMPORTED)\n" LINK("CUDA::nvToolsExt"), ""},
        {APP "add_library(i INTERFACE)\ntarget_link_libraries(i INTERFACE CUDA::cufft)", "CUDA::cufft?"},
        {APP
         "add_library(i INTERFACE)\nadd_library(p::i ALIAS i)\ntarget_link_libraries(i INTERFACE CUDA::cufft)\n" LINK(
             "p::i"),
         "CUDA::cufft"},
        {APP LINK("-lcublas NVHPC::CUFFT m"), "cublas NVHPC::CUFFT"},
        {APP "link_directories(/x)\n" LINK("cublas"), "cublas?"},
        {"project(p)\nfind_package(CUDA)\ncuda_add_executable(app a.cu)\n" LINK("${CUDA_CUBLAS_LIBRARIES}"),
         "FindCUDA::cublas"},
    };
    check_examples(*state, examples, CD_COUNT(examples), offsetof(cd_cmake_project, libraries));
}

static void finds_the_architectures_in_effect(void **state)
{
    static const example examples[] = {
        {"set(CMAKE_CUDA_ARCHITECTURES 70 80)\n" APP, "70;80"},
        {START "set(CMAKE_CUDA_ARCHITECTURES 70 CACHE STRING \"\")\nadd_executable(a a.cu)", "default"},
        {START
         "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES 70)\nendif()\nadd_executable(a a.cu)",
         "default"},
        {APP "set(CMAKE_CUDA_ARCHITECTURES 70)", "default"},
        {START "set(CMAKE_CUDA_ARCHITECTURES 35)\nadd_executable(a a.cu)\nset_property(TARGET a PROPERTY "
               "CUDA_ARCHITECTURES 80 90)",
         "default 80;90"},
        {START "set(CMAKE_CUDA_ARCHITECTURES 35)\nadd_executable(a a.cpp)\nadd_executable(b EXCLUDE_FROM_ALL b.cu)",
         "default 35?"},
        {START "set(CMAKE_CUDA_ARCHITECTURES 80)\nif(X_FOUND)\nlist(APPEND CMAKE_CUDA_ARCHITECTURES 120)\nendif()\n"
               "file(GLOB S *.cu)\nadd_library(a ${S})",
         "default 80"},
        {"set(CMAKE_CUDA_ARCHITECTURES RAPIDS)\nrapids_cuda_init_architectures(p)\n" APP, ""},
    };
    check_examples(*state, examples, CD_COUNT(examples), offsetof(cd_cmake_project, architectures));
}

static void finds_the_standard(void **state)
{
    static const example examples[] = {
        {"set(CMAKE_CUDA_STANDARD 20)\n" APP, "20~"},
        {"set(CMAKE_CXX_STANDARD 20)\nset(CMAKE_CXX_STANDARD_REQUIRED ON)\n" APP, "20"},
        {"set(CMAKE_CXX_STANDARD 23)\nset(CMAKE_CUDA_STANDARD 17)\nset(CMAKE_CXX_STANDARD_REQUIRED ON)\n" APP, "17"},
        {APP "target_compile_features(app PRIVATE cxx_std_23 cuda_std_20)", "20"},
        {APP "set_target_properties(app PROPERTIES CUDA_STANDARD 14 CUDA_STANDARD_REQUIRED YES)", "14"},
    };
    check_examples(*state, examples, CD_COUNT(examples), offsetof(cd_cmake_project, standards));
}

static void reads_other_files(void **state)
{
    fixture *f = *state;
    memory_add_file(f->machine, "/p/cmake/Libs.cmake", "include_guard()\nlist(APPEND L CUDA::cufft)\ninclude(Libs)");
    memory_add_file(f->machine, "/p/on/CMakeLists.txt", "\n" LINK("${L}") "set(L CUDA::npps)");
    memory_add_file(f->machine, "/p/unused/CMakeLists.txt", LINK("CUDA::cublas"));
    cd_cmake_project project = read_text(f, APP "list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)\n"
                                                "include(Libs)\ninclude(CTest)\nadd_subdirectory(on)\n" LINK("${L}"));
    assert_string_equal(line_of(f, project.libraries), "CUDA::cufft");
    assert_string_equal(project.libraries.items[0]->source, "on/CMakeLists.txt:2");
    assert_false(project.partly_read);
    assert_true(read_text(f, APP "add_subdirectory(absent)").partly_read);
}

static void reads_files_as_they_are_saved(void **state)
{
    fixture *f = *state;
    const char *text = cd_replace(f->arena, APP LINK("\n\"CUDA::cu\\\nfft\""), "\n", "\r\n");
    assert_string_equal(line_of(f, read_text(f, cd_format(f->arena, "\xEF\xBB\xBF%s# \xFF", text)).libraries),
                        "CUDA::cufft");

    cd_buffer wide = {.arena = f->arena};
    cd_put(&wide, "\xFF\xFE");
    for (; *text; text++)
        cd_put_part(&wide, (const char[]){*text, 0}, 2);
    memory_add_file(f->machine, "/p/CMakeLists.txt", "")->content = (cd_bytes){wide.text, wide.length, false};
    f->reading.scripts.count = 0;
    assert_string_equal(line_of(f, cd_read_project(&f->reading).libraries), "CUDA::cufft");
}

static void knows_when_cuda_comes_in(void **state)
{
    fixture *f = *state;
    cd_cmake_project project =
        read_text(f, "project(CUDA DESCRIPTION CUDA)\noption(FAST \"\" OFF)\nif(FAST)\nenable_language(CUDA)\nendif()");
    assert_false(cd_project_uses_cuda(&project));
    project = read_text(f, "project(p)\noption(CUDA_FAST \"\" OFF)\noption(USE_GPU \"\" OFF)\nif(USE_GPU)\n"
                           "enable_language(CUDA)\nendif()");
    assert_string_equal(project.cuda_option, "USE_GPU");

    project = read_text(
        f,
        "project(p "
        "CXX)\ninclude(CheckLanguage)\ncheck_language(CUDA)\nif(CMAKE_CUDA_COMPILER)\nenable_language(CUDA)\nendif()");
    assert_true(project.language.name && !project.language.uncertain);

    project = read_text(f, "project(p CXX)\nfind_package(CUDAToolkit 12.2 REQUIRED)\nset(CMAKE_CUDA_COMPILER "
                           "/a/nvcc)\nenable_language(CUDA)");
    assert_true(project.toolkit.early && !project.toolkit.optional && project.toolkit.version.minor == 2);
    assert_string_equal(setting(&project, "CMAKE_CUDA_COMPILER"), "/a/nvcc");
    assert_null(project.late_compiler.name);

    project = read_text(f, "project(p CUDA)\nset(CMAKE_CUDA_COMPILER /a/nvcc)");
    assert_string_equal(setting(&project, "CMAKE_CUDA_COMPILER"), "unset");
    assert_string_equal(project.late_compiler.source, "CMakeLists.txt:2");
}

static void keeps_no_secrets(void **state)
{
    fixture *f = *state;
    memory_set_variable(f->machine, "TOKEN", "secret");
    cd_cmake_project project = read_text(f, "set(CMAKE_CUDA_COMPILER $ENV{TOKEN})\n"
                                            "set(CMAKE_CUDA_FLAGS \"-DKEY=secret -arch sm_80\")\nproject(p CUDA)");
    assert_string_equal(setting(&project, "CMAKE_CUDA_COMPILER"), "unknown");
    assert_string_equal(setting(&project, "CMAKE_CUDA_FLAGS"), "-arch=sm_80");
}

static void ends_whatever_the_project_does(void **state)
{
    static const char *const texts[] = {
        "add_subdirectory(.)\nadd_subdirectory(.)",
        "function(f)\nf()\nf()\nendfunction()\nf()",
        "set(A x)\nmacro(m)\nset(A \"${A};${A}\")\nforeach(a IN LISTS A)\nm()\nendforeach()\nendmacro()\nm()",
        "else()\nendif()\nif(A)\n",
    };
    for (size_t i = 0; i < CD_COUNT(texts); i++)
        assert_true(read_text(*state, texts[i]).partly_read);
}

static cd_cmake_call call_of(fixture *f, const char *line)
{
    return f->reading.call = cd_read_cmake_call(&f->reading, cd_words(f->arena, line, " "));
}

static void reads_a_command_line(void **state)
{
    fixture *f = *state;
    memory_add_file(f->machine, "/p/old/CMakeCache.txt", "");
    static const char *const examples[][3] = {
        {"-B build", "/p", "/p/build"}, {"-Ssrc -B=/b -G Ninja", "/p/src", "/b"}, {"..", "/", "/p"},
        {"old", "none", "/p/old"},      {"--build old -- -Sx", "none", "/p/old"}, {"-B old --fresh", "/p", "/p/old"},
        {"-E echo x", "none", "none"},
    };
    for (size_t i = 0; i < CD_COUNT(examples); i++) {
        cd_cmake_call call = call_of(f, examples[i][0]);
        assert_string_equal(cd_or(call.source_folder, "none"), examples[i][1]);
        assert_string_equal(cd_or(call.build_folder, "none"), examples[i][2]);
    }
    call_of(f, "-B b -DB=OFF -D B:BOOL=ON -DCMAKE_CUDA_ARCHITECTURES=90");
    cd_cmake_project project = read_text(f, UNDER("B"));
    assert_string_equal(line_of(f, project.libraries), "CUDA::cufft");
    assert_string_equal(line_of(f, project.architectures), "90");
}

static void reads_presets(void **state)
{
    fixture *f = *state;
    memory_add_file(f->machine, "/p/CMakeUserPresets.json",
                    "{\"configurePresets\": [{\"name\": \"mine\", \"inherits\": [\"base\", \"mine\"],"
                    " \"environment\": {\"ROOT\": \"/cuda\"}}],"
                    " \"buildPresets\": [{\"name\": \"go\", \"configurePreset\": \"mine\"}]}");
    memory_add_file(
        f->machine, "/p/CMakePresets.json",
        "{\"configurePresets\": [{\"name\": \"base\", \"generator\": \"Ninja\","
        " \"binaryDir\": \"out/${presetName}\", \"environment\": {\"ROOT\": \"/other\"}, \"cacheVariables\":"
        " {\"B\": true, \"CMAKE_CUDA_COMPILER\": {\"value\": \"$env{ROOT}/bin/nvcc\"}}}]}");
    assert_string_equal(call_of(f, "--build --preset=go").build_folder, "/p/out/mine");
    cd_cmake_project project = read_text(f, UNDER("B"));
    assert_string_equal(line_of(f, project.libraries), "CUDA::cufft");
    assert_string_equal(setting(&project, "CMAKE_CUDA_COMPILER"), "/cuda/bin/nvcc");
    assert_string_equal(setting(&project, "CMAKE_GENERATOR"), "Ninja");
}

static void reads_a_cache(void **state)
{
    fixture *f = *state;
    memory_add_file(
        f->machine, "/b/CMakeCache.txt",
        "//A=1\r\nA:BOOL=OFF\r\nCMAKE_CUDA_COMPILER:FILEPATH=/a/nvcc\r\nCUDA_cufft_LIBRARY:FILEPATH=X-NOTFOUND\r\n"
        "CMAKE_CACHE_MAJOR_VERSION:INTERNAL=3\nCMAKE_CACHE_MINOR_VERSION:INTERNAL=23\n"
        "CMAKE_CACHE_PATCH_VERSION:INTERNAL=2\n");
    memory_add_file(f->machine, "/b/CMakeFiles/3.23.2/CMakeCUDACompiler.cmake",
                    "set(CMAKE_CUDA_COMPILER \"/a/nvcc\")\nset(CMAKE_CUDA_HOST_COMPILER \"/a/g++\")");
    cd_cmake_cache cache = {0};
    f->reading.cached = cd_read_cache(&f->reading, "/b", &cache);
    assert_int_equal(cache.paths.count, 2);
    cd_cmake_project project = read_text(f, UNDER("A"));
    assert_string_equal(line_of(f, project.libraries), "");
    assert_string_equal(setting(&project, "CMAKE_CUDA_HOST_COMPILER"), "/a/g++");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(follows_the_syntax),
        TEST(tells_whether_cuda_is_optional),
        TEST(keeps_the_flags_that_make_a_toolchain_work),
        TEST(notes_policies_that_cmake_4_refuses),
        TEST(forgets_what_dash_u_names),
        TEST(decides_conditions),
        TEST(follows_calls_loops_and_targets),
        TEST(finds_the_architectures_in_effect),
        TEST(finds_the_standard),
        TEST(reads_other_files),
        TEST(reads_files_as_they_are_saved),
        TEST(knows_when_cuda_comes_in),
        TEST(keeps_no_secrets),
        TEST(ends_whatever_the_project_does),
        TEST(reads_a_command_line),
        TEST(reads_presets),
        TEST(reads_a_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
