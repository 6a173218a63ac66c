option(CD_WARNINGS_AS_ERRORS "Stop the build at a warning" OFF)
option(CD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CD_FUZZ "Build the libFuzzer targets, which need Clang" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(MSVC)
    # 4200 is a flexible array member, which is standard C11.
    add_compile_options(/W4 /wd4200 /utf-8 $<$<BOOL:${CD_WARNINGS_AS_ERRORS}>:/WX>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat -Wformat-security -Wundef -Wwrite-strings -Wpointer-arith
        -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition -Wno-missing-field-initializers
        $<$<BOOL:${CD_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

if(WIN32)
    add_compile_definitions(UNICODE _UNICODE _WIN32_WINNT=0x0A00)
endif()

if(CD_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions(CD_SANITIZE)
endif()

if(CD_FUZZ)
    # Tracing each comparison halves the speed. Keywords are still learnt, from the calls of strcmp and strstr.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()

find_program(CD_CCACHE ccache)
if(CD_CCACHE AND NOT MSVC AND NOT CMAKE_C_COMPILER_LAUNCHER)
    # With relative paths, every checkout on a machine shares the same cache entries.
    set(CMAKE_C_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${CD_CCACHE}")
endif()
