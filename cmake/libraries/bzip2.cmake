# Builds libbz2, whose source has no CMake files. scripts/build makes this the source's CMakeLists.txt.
cmake_minimum_required(VERSION 3.21)
project(bzip2 LANGUAGES C)

add_library(bz2 STATIC blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
install(TARGETS bz2)
install(FILES bzlib.h DESTINATION include)
