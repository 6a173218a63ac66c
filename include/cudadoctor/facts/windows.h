#ifndef CUDADOCTOR_FACTS_WINDOWS_H
#define CUDADOCTOR_FACTS_WINDOWS_H

#include <cudadoctor/base.h>
#include <cudadoctor/facts/shape.h>

typedef struct cd_windows_facts {
    cd_env user_environment;
} cd_windows_facts;

extern const cd_shape cd_windows_facts_shape;

#endif
