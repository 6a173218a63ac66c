cmake_minimum_required(VERSION 3.21)
project(cudadoctor VERSION 0.1.0 DESCRIPTION "Says whether CUDA code will build here, and if not, what fixes it"
        LANGUAGES C)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
include(CompilerSettings)
include(Dependencies)

if(WIN32)
    set(host_dir src/host/windows)
    set(host_libraries advapi32 bcrypt crypt32 ole32 oleaut32 secur32 shell32 uuid version)
else()
    set(host_dir src/host/posix)
    set(host_libraries ${CMAKE_DL_LIBS} m)
endif()
set(entry_point "${PROJECT_SOURCE_DIR}/${host_dir}/main.c")

file(GLOB rule_pages CONFIGURE_DEPENDS docs/rules/*.md)
# The list is a file so that removing a page also makes the source stale.
file(CONFIGURE OUTPUT rule_pages.txt CONTENT "${rule_pages}")
add_custom_command(
    OUTPUT rule_pages.c
    COMMAND "${CMAKE_COMMAND}" -DLIST=rule_pages.txt -DOUTPUT=rule_pages.c
            -P "${PROJECT_SOURCE_DIR}/cmake/EmbedRulePages.cmake"
    DEPENDS ${rule_pages} "${PROJECT_BINARY_DIR}/rule_pages.txt" cmake/EmbedRulePages.cmake
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.c ${host_dir}/*.c)
list(REMOVE_ITEM sources "${entry_point}")
add_library(cudadoctor_core STATIC ${sources} rule_pages.c)
target_include_directories(cudadoctor_core PUBLIC include src)
target_compile_definitions(cudadoctor_core PUBLIC CD_VERSION="${PROJECT_VERSION}")
target_link_libraries(cudadoctor_core PUBLIC cudadoctor_dependencies ${host_libraries})

add_executable(cudadoctor "${entry_point}")
target_link_libraries(cudadoctor PRIVATE cudadoctor_core)
if(MINGW)
    target_link_options(cudadoctor PRIVATE -municode)
endif()

add_subdirectory(packaging)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
