/* Paths as text, spelled for a given system, so that a Windows report can be judged on Linux. */
#ifndef CUDADOCTOR_BASE_PATH_H
#define CUDADOCTOR_BASE_PATH_H

#include "base/list.h"

typedef enum { CD_LINUX, CD_WINDOWS } cd_os;

/* `below` may use forward slashes on either system. A NULL folder gives NULL. */
const char *cd_path_join(cd_arena *arena, cd_os os, const char *folder, const char *below);
/* The parent of a root is that root, and of a bare name ".". NULL gives NULL. */
const char *cd_path_parent(cd_arena *arena, cd_os os, const char *path);
const char *cd_path_name(cd_arena *arena, cd_os os, const char *path);
/* Removes ".", ".." and repeated or trailing separators as text, which is not what the kernel does after a link. */
const char *cd_path_clean(cd_arena *arena, cd_os os, const char *path);
const char *cd_path_absolute(cd_arena *arena, cd_os os, const char *base, const char *path);

bool cd_path_is_absolute(cd_os os, const char *path);
bool cd_path_has_folder(cd_os os, const char *path);
/* Repeated and trailing separators are no difference; on Windows nor are the kind of slash and ASCII case. */
bool cd_path_equals(cd_os os, const char *a, const char *b);
/* Equal for paths that cd_path_equals on either system. */
size_t cd_path_hash(const char *path);
/* Whether the path is the folder, or lies in it. */
bool cd_path_is_within(cd_os os, const char *path, const char *folder);
void cd_paths_add_once(cd_arena *arena, cd_os os, cd_strings *paths, const char *path);

/* ':' or ';' */
char cd_path_list_separator(cd_os os);
/* "nvcc" or "nvcc.exe" */
const char *cd_program_file(cd_arena *arena, cd_os os, const char *name);

/* A network share, which Windows would contact and send credentials to if a project could make us look there. */
bool cd_is_remote_path(cd_os os, const char *path);

#endif
