/* Reading torch's sources without starting anything, and building a trial as it would. */
#ifndef CUDADOCTOR_TOOLS_PIP_PROBE_H
#define CUDADOCTOR_TOOLS_PIP_PROBE_H

#include "core/trial.h"
#include "tools/pip/facts.h"

void cd_discover_torch(cd_survey *survey);
void cd_look_at_torch(cd_survey *survey, const cd_toolchain *picked);
void cd_plan_pytorch_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan);

/* torch/version.py and torch/utils/cpp_extension.py */
void cd_parse_torch_version(cd_arena *arena, const char *text, cd_torch_facts *torch);
void cd_parse_cpp_extension(cd_arena *arena, const char *text, cd_extension_rules *rules);

#endif
