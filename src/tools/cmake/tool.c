#include "report/text.h"
#include "tools/cmake/resolve.h"

const char *cd_cmake_row(cd_arena *arena, const cd_toolchain *picked)
{
    const cd_cmake_facts *cmake = &picked->facts->cmake;
    if (!cd_is_cmake_build(picked))
        return NULL;
    cd_buffer row = {.arena = arena};
    if (cd_version_known(cmake->version))
        cd_put_format(&row, "%s  ", cd_version_text(arena, cmake->version));
    cd_put(&row, cd_or(cmake->program, "not found"));

    cd_strings details = {0};
    cd_strings_add(arena, &details, cd_cmake_generator(picked).name);
    if (cmake->cache.folder)
        cd_strings_add(arena, &details, cd_format(arena, "cache in %s", cmake->cache.folder));
    else if (cmake->project.folder)
        cd_strings_add(arena, &details, cd_format(arena, "project %s", cmake->project.folder));
    if (cmake->project.folder && !cd_project_uses_cuda(&cmake->project))
        cd_strings_add(arena, &details, "judged as if it enabled CUDA");
    if (details.count)
        cd_put_format(&row, " (%s)", cd_join(arena, details, ", "));
    return cd_buffer_text(&row);
}
