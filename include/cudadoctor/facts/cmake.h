#ifndef CUDADOCTOR_FACTS_CMAKE_H
#define CUDADOCTOR_FACTS_CMAKE_H

#include <cudadoctor/base.h>
#include <cudadoctor/facts/shape.h>

typedef struct cd_cmake_facts {
    cd_version version;
} cd_cmake_facts;

extern const cd_shape cd_cmake_facts_shape;

#endif
