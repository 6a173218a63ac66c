#ifndef CUDADOCTOR_CORE_FACTS_SYSTEM_H
#define CUDADOCTOR_CORE_FACTS_SYSTEM_H

#include "core/facts/shape.h"
#include "host/host.h"

typedef enum { CD_BASH, CD_ZSH, CD_FISH, CD_POWERSHELL, CD_CMD, CD_GITHUB } cd_shell;
extern const char *const cd_shell_names[];

typedef enum { CD_NO_MANAGER, CD_APT, CD_DNF, CD_ZYPPER, CD_PACMAN } cd_package_manager;

typedef struct cd_system {
    cd_os os;
    const char *name;
    const char *release;
    const char *processor;
    cd_version glibc;
    cd_package_manager package_manager;
    cd_answer wsl;
    cd_answer container;
    cd_version jetson; /* the L4T release */
    cd_answer administrator;
    cd_shell shell;
    const char *current_folder;
} cd_system;

/* What was seen at one path. Of a folder's contents, only names that a build looks for are kept. */
typedef struct cd_place {
    const char *path;
    cd_file_kind kind;
    const char *real_path; /* only where it differs */
    cd_strings programs;
    cd_strings headers;
    cd_strings libraries;
} cd_place;

/* The folder in which nvcc would keep its intermediate files. */
typedef struct cd_temp_folder {
    const char *path;
    const char *variable; /* NULL for the system's default */
    cd_answer usable;
    const char *problem;
    cd_answer nearly_full;
    int free_megabytes;
    cd_answer non_ascii;
    const char *alternative; /* another folder that can be written to and has room */
} cd_temp_folder;

/* A program that hung, crashed, flooded its output or could not start. */
typedef struct cd_failure {
    const char *program;
    const char *command;
    const char *problem;
    const char *output;
} cd_failure;

extern const cd_shape cd_system_shape, cd_place_shape, cd_temp_folder_shape, cd_failure_shape;

#endif
