/* Folders that every compiler needs, whatever it builds. */
#include "core/cuda_compiler.h"
#include "machine/system/system.h"

static void temp_dir_unusable(const cd_toolchain *picked, cd_findings *out)
{
    const cd_temp_folder *temp = &picked->facts->temp;
    const char *variable = picked->os == CD_WINDOWS ? "TEMP" : "TMPDIR";
    cd_finding *f = NULL;
    if (temp->usable == CD_NO)
        f = cd_add_finding(out, CD_TEMP_DIR_UNUSABLE, CD_ERROR, "the temporary folder %s",
                           cd_or(temp->problem, "cannot be used"));
    else if (temp->nearly_full == CD_YES)
        f = cd_add_finding(out, CD_TEMP_DIR_UNUSABLE, CD_WARNING, "the temporary folder has only %d MB free",
                           temp->free_megabytes);
    else
        return;
    f->subject = temp->path;
    cd_add_evidence(f, "%s keeps its intermediate files in %s (%s)", picked->cuda->title, cd_or(temp->path, "it"),
                    cd_or(temp->variable, "the default"));
    cd_fix_summary(f, "Point %s at a folder that is writable and has room", variable);
    if (temp->alternative)
        cd_fix_change(f, CD_SET, variable, temp->alternative);
    if (temp->alternative && picked->os == CD_WINDOWS)
        cd_fix_change(f, CD_SET, "TMP", temp->alternative);
}

/* GCC passes over a folder that is absent, but stops at one that it may not read. */
static void unreadable_include_folders(const cd_toolchain *picked, cd_findings *out, const char *variable)
{
    cd_strings folders = cd_env_list(picked->arena, picked->env, picked->os, variable);
    CD_EACH (const char, folder, folders) {
        if (cd_kind_at(picked->facts, folder) != CD_KIND_UNREADABLE)
            continue;
        cd_finding *f =
            cd_add_finding(out, CD_CUDA_PATH_INVALID, CD_ERROR, "%s names a folder that cannot be read", variable);
        f->subject = cd_format(picked->arena, "%s=%s", variable, folder);
        f->disproved_by = CD_COMPILING;
        cd_add_evidence(f, "the compiler stops at %s with \"Permission denied\"", folder);
        cd_fix_summary(f, "Take it out of %s", variable);
        cd_fix_change(f, CD_REMOVE, variable, folder);
    }
}

void cd_judge_system(const cd_toolchain *picked, cd_findings *out)
{
    temp_dir_unusable(picked, out);
    unreadable_include_folders(picked, out, "CPATH");
    unreadable_include_folders(picked, out, "CPLUS_INCLUDE_PATH");
}
