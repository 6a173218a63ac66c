# Builds libzstd, whose own CMake files ask for a C++ compiler. scripts/build makes this the source's CMakeLists.txt.
cmake_minimum_required(VERSION 3.21)
project(zstd LANGUAGES C)

file(GLOB sources lib/common/*.c lib/compress/*.c lib/decompress/*.c)
add_library(zstd STATIC ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
install(TARGETS zstd)
install(FILES lib/zstd.h lib/zstd_errors.h DESTINATION include)
