/* Memory, lists, text, paths, versions and environments. Nothing here touches the operating system. */
#ifndef CUDADOCTOR_BASE_BASE_H
#define CUDADOCTOR_BASE_BASE_H

#include "base/arena.h"
#include "base/env.h"
#include "base/list.h"
#include "base/path.h"
#include "base/text.h"
#include "base/version.h"

/* Unknown is zero, so a fact that nobody recorded reads as unknown. */
typedef enum { CD_UNKNOWN, CD_NO, CD_YES } cd_answer;

static inline cd_answer cd_answer_of(bool yes)
{
    return yes ? CD_YES : CD_NO;
}

#endif
