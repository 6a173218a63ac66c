/* Finding a Python's packages, and reading torch's sources, without starting anything. */
#ifndef CUDADOCTOR_TOOLS_PIP_PROBE_H
#define CUDADOCTOR_TOOLS_PIP_PROBE_H

#include "doctor/examine.h"

/* The Python that `python` or `pip` would be in this shell. `program` is NULL if there is none. */
cd_python cd_find_python(const cd_survey *survey);
/* The folder of the package that holds `file`, as that Python would import it; NULL if there is none. */
const char *cd_find_package(const cd_survey *survey, const cd_python *python, const char *name, const char *file);

/* torch/version.py and torch/utils/cpp_extension.py */
void cd_parse_torch_version(cd_arena *arena, const char *text, cd_torch_facts *torch);
void cd_parse_cpp_extension(cd_arena *arena, const char *text, cd_extension_rules *rules);

#endif
