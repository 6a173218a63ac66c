/* The syntax of the CMake language. */
#ifndef CUDADOCTOR_TOOLS_CMAKE_READER_SCRIPT_H
#define CUDADOCTOR_TOOLS_CMAKE_READER_SCRIPT_H

#include "base/base.h"

typedef enum { CD_UNQUOTED, CD_QUOTED, CD_BRACKETED } cd_quoting;

typedef struct cd_word {
    const char *text;
    cd_quoting quoting;
} cd_word;

typedef CD_LIST(cd_word) cd_word_list;

typedef struct cd_statement {
    const char *name; /* in lower case */
    int line;
    cd_word_list words; /* as written; a nested parenthesis is a word */
    size_t partner;     /* of a statement that opens a block: its elseif, else or end. Otherwise 0 */
} cd_statement;

typedef struct cd_cmake_script {
    const char *path;
    const char *label; /* the path within the project */
    CD_LIST(cd_statement) statements;
    bool malformed; /* the statements end where the mistake is */
} cd_cmake_script;

void cd_parse_script(cd_arena *arena, const char *text, cd_cmake_script *script);

#endif
