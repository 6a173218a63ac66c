/* What a rehearsal saw outranks what a build tool's table predicts. Pure. */
#ifndef CUDADOCTOR_CORE_OBSERVED_H
#define CUDADOCTOR_CORE_OBSERVED_H

#include "core/toolchain.h"

/* The rehearsal of this build. All is unknown in it for a build that is not the judged one. */
const cd_rehearsal *cd_rehearsal_of(const cd_toolchain *picked);
/* Whether the invocation is one that the build tool itself gave. */
bool cd_is_observed(const cd_toolchain *picked);
/* Whether the user asks for more than their command does, which only a trial of our own can show. */
bool cd_asks_beyond_command(const cd_build *build);

/* Before the compiler is resolved: replaces the invocation, and adds the needs that were seen. */
void cd_take_observed_invocation(cd_toolchain *picked);
/* After it: adds the architectures of the build's other commands. */
void cd_add_observed_archs(cd_toolchain *picked);

#endif
