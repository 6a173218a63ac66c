#ifndef CUDADOCTOR_FACTS_TORCH_H
#define CUDADOCTOR_FACTS_TORCH_H

#include <cudadoctor/base.h>
#include <cudadoctor/facts/shape.h>

typedef struct cd_torch_facts {
    cd_version version;
} cd_torch_facts;

extern const cd_shape cd_torch_facts_shape;

#endif
