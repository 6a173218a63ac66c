/* Where a folder's name ends in running text, although it may hold blanks and punctuation. */
#ifndef CUDADOCTOR_REDACT_FOLDER_NAME_H
#define CUDADOCTOR_REDACT_FOLDER_NAME_H

#include "redact/harmless.h"

typedef struct cd_folder_name {
    cd_span text;
    bool is_closed; /* a separator follows, so the path goes on */
    bool has_break; /* a blank or the like, after which another argument may have begun instead */
} cd_folder_name;

/* A backslash before a blank or a quote is a shell's escape. */
bool cd_is_separator_at(const char *text);

/* Unless a separator closes the name, it ends before the first later word of that class or a higher one. For
   CD_UNLISTED that is any word, and for CD_WORD_CLASS_COUNT none. */
cd_folder_name cd_folder_name_at(const cd_known_words *known, const char *text, cd_word_class ending);

#endif
