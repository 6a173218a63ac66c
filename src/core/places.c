/* Looking at files and folders, and recording what a build would find in them. */
#include "doctor/examine.h"

#include <string.h>

static cd_file_kind kind_of(const cd_survey *survey, const char *path)
{
    return path ? survey->host->file_kind(survey->host, path) : CD_KIND_MISSING;
}

bool cd_is_file(const cd_survey *survey, const char *path)
{
    cd_file_kind kind = kind_of(survey, path);
    return kind == CD_KIND_FILE || kind == CD_KIND_PROGRAM;
}

bool cd_is_folder(const cd_survey *survey, const char *path)
{
    return kind_of(survey, path) == CD_KIND_FOLDER;
}

cd_place *cd_note_place(cd_survey *survey, const char *path)
{
    if (cd_is_empty(path))
        return CD_NEW(survey->arena, cd_place);
    cd_place *place = cd_add_place(survey->arena, survey->facts, path);
    if (place->kind == CD_KIND_UNKNOWN) {
        place->kind = kind_of(survey, path);
        const char *real =
            place->kind == CD_KIND_MISSING ? NULL : survey->host->real_path(survey->host, survey->arena, path);
        place->real_path = cd_path_equals(survey->os, real, path) ? NULL : real;
    }
    return place;
}

cd_strings cd_note_program(cd_survey *survey, cd_strings folders, const char *name)
{
    const char *file = cd_program_file(survey->arena, survey->os, name);
    cd_strings found = {.known = true};
    CD_EACH (const char, folder, folders) {
        cd_place *place = cd_note_place(survey, folder);
        const char *path = place->kind == CD_KIND_FOLDER ? cd_path_join(survey->arena, survey->os, folder, file) : NULL;
        if (kind_of(survey, path) == CD_KIND_PROGRAM) {
            cd_strings_add_once(survey->arena, &place->programs, file);
            cd_paths_add_once(survey->arena, survey->os, &found, path);
        }
    }
    return found;
}

cd_strings cd_note_on_path(cd_survey *survey, const char *name)
{
    cd_strings found = cd_note_program(survey, survey->path, name);
    CD_EACH (const char, path, found)
        cd_allow(survey, path);
    return found;
}

static void note_file(cd_survey *survey, const cd_place *place, cd_strings *held, const char *file)
{
    if (file && cd_is_file(survey, cd_path_join(survey->arena, survey->os, place->path, file)))
        cd_strings_add_once(survey->arena, held, file);
}

void cd_note_headers(cd_survey *survey, const char *folder)
{
    static const char *const other_headers[] = {"crt/host_config.h", "nv/target", "nvToolsExt.h", "cudnn_version.h"};
    cd_place *place = cd_note_place(survey, folder);
    if (place->kind != CD_KIND_FOLDER || place->headers.known)
        return;
    if (kind_of(survey, cd_path_join(survey->arena, survey->os, folder, "cuda_runtime.h")) == CD_KIND_UNREADABLE) {
        place->kind = CD_KIND_UNREADABLE;
        return;
    }
    place->headers.known = true;
    const char *previous = NULL;
    for (size_t i = 0; cd_component_at(i); i++) {
        if (!cd_equals(cd_component_at(i)->header, previous))
            note_file(survey, place, &place->headers, cd_component_at(i)->header);
        previous = cd_component_at(i)->header;
    }
    for (size_t i = 0; i < CD_COUNT(other_headers); i++)
        note_file(survey, place, &place->headers, other_headers[i]);
    if (cd_strings_has(place->headers, "cuda_runtime.h"))
        cd_note_cuda_headers(survey, cd_or(place->real_path, folder));
}

void cd_note_library(cd_survey *survey, const char *folder, const char *library)
{
    cd_place *place = cd_note_place(survey, folder);
    if (place->kind != CD_KIND_FOLDER)
        return;
    cd_strings files = cd_library_files(survey->arena, survey->os, library);
    CD_EACH (const char, file, files)
        note_file(survey, place, &place->libraries, file);
}

/* Wheels and run-time packages have libcublas.so.13, which -lcublas does not find. */
static void note_versioned_libraries(cd_survey *survey, cd_place *place)
{
    cd_strings paths = cd_glob(survey, place->path, "lib*");
    CD_EACH (const char, path, paths) {
        const char *file = cd_path_name(survey->arena, survey->os, path);
        const char *number = cd_after(file, ".so.");
        const char *library = cd_until(survey->arena, file + strlen("lib"), ".");
        if (number && !cd_contains(number, ".") && cd_component_of_library(library) &&
            !cd_strings_has(place->libraries, cd_format(survey->arena, "lib%s.so", library)))
            cd_strings_add_once(survey->arena, &place->libraries, file);
    }
}

/* One listing spares hundreds of questions about absent files. Not `known` where names must be tried one by one. */
static cd_strings listed_libraries(const cd_survey *survey, const char *folder)
{
    cd_strings names = {0};
    cd_strings libraries = {0};
    libraries.known = survey->os == CD_LINUX && survey->host->list_folder(survey->host, survey->arena, folder, &names);
    CD_EACH (const char, name, names)
        if (libraries.known && (cd_ends_with(name, ".so") || cd_ends_with(name, ".a")))
            cd_strings_add(survey->arena, &libraries, cd_until(survey->arena, cd_after_prefix(name, "lib"), "."));
    return libraries;
}

void cd_note_libraries(cd_survey *survey, const char *folder)
{
    cd_place *place = cd_note_place(survey, folder);
    if (place->kind != CD_KIND_FOLDER || place->libraries.known)
        return;
    place->libraries.known = true;
    const cd_place *twin = cd_place_at(survey->facts, place->real_path);
    if (twin && twin->libraries.known) {
        place->libraries = cd_strings_copy(survey->arena, twin->libraries);
        return;
    }
    cd_note_library(survey, folder, "cudadevrt");
    cd_strings listed = listed_libraries(survey, folder);
    for (size_t i = 0; cd_component_at(i); i++) {
        const char *library = cd_component_at(i)->library;
        if (library && (!listed.known || cd_strings_has(listed, library)))
            cd_note_library(survey, folder, library);
    }
    if (cd_strings_has(place->libraries, "libcudadevrt.a"))
        note_versioned_libraries(survey, place);
}

static bool matches(const cd_survey *survey, const char *name, const char *prefix, const char *suffix)
{
    if (strlen(name) < strlen(prefix) + strlen(suffix))
        return false;
    if (survey->os == CD_WINDOWS)
        return cd_starts_with_any_case(name, prefix) && cd_ends_with_any_case(name, suffix);
    return cd_starts_with(name, prefix) && cd_ends_with(name, suffix);
}

static void add_matches(const cd_survey *survey, const char *folder, const char *part, cd_strings *paths)
{
    const char *suffix = cd_after(part, "*");
    if (!suffix) {
        const char *path = cd_path_join(survey->arena, survey->os, folder, part);
        if (kind_of(survey, path) != CD_KIND_MISSING)
            cd_strings_add(survey->arena, paths, path);
        return;
    }
    const char *prefix = cd_until(survey->arena, part, "*");
    cd_strings names = {0};
    (void)survey->host->list_folder(survey->host, survey->arena, folder, &names);
    CD_EACH (const char, name, names)
        if (matches(survey, name, prefix, suffix))
            cd_strings_add(survey->arena, paths, cd_path_join(survey->arena, survey->os, folder, name));
}

cd_strings cd_glob(const cd_survey *survey, const char *folder, const char *pattern)
{
    cd_strings paths = CD_STRINGS(survey->arena, folder);
    cd_strings parts = cd_words(survey->arena, pattern, "/");
    CD_EACH (const char, part, parts) {
        cd_strings deeper = {.known = true};
        CD_EACH (const char, path, paths)
            add_matches(survey, path, part, &deeper);
        paths = deeper;
    }
    cd_strings_sort(&paths);
    return paths;
}
