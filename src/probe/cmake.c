#include <cudadoctor/probe.h>

void cd_probe_cmake_search(cd_survey *survey);

void cd_probe_cmake(cd_survey *survey)
{
    cd_strings found = cd_note_on_path(survey, "cmake");
    survey->facts->cmake.program = found.count ? found.items[0] : NULL;
}

void cd_probe_cmake_search(cd_survey *survey)
{
    (void)survey;
}
