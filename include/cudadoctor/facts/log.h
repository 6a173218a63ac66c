#ifndef CUDADOCTOR_FACTS_LOG_H
#define CUDADOCTOR_FACTS_LOG_H

#include <cudadoctor/base.h>
#include <cudadoctor/facts/shape.h>

typedef struct cd_log_facts {
    const char *name;
} cd_log_facts;

extern const cd_shape cd_log_facts_shape;

#endif
