#ifndef CUDADOCTOR_FACTS_DRIVER_H
#define CUDADOCTOR_FACTS_DRIVER_H

#include <cudadoctor/base.h>
#include <cudadoctor/facts/shape.h>

typedef struct cd_driver_facts {
    cd_version version;
} cd_driver_facts;

extern const cd_shape cd_driver_facts_shape;

#endif
