/* The parts of cd_redact. Each reads the whole report first, so that one thing is replaced alike everywhere. */
#ifndef CUDADOCTOR_REPORT_REDACTION_H
#define CUDADOCTOR_REPORT_REDACTION_H

#include "report/report.h"

#include <cjson/cJSON.h>

#define CD_REDACTED "REDACTED"

/* Where a name can be replaced without touching a word that is only spelled the same. Each includes those above. */
typedef enum {
    CD_AT_HOME,   /* dev, cuda: as a home folder, and in user@host */
    CD_AS_FOLDER, /* will: as any whole part of a path */
    CD_AS_WORD,   /* alice: between characters that are not letters */
    CD_ANYWHERE   /* zebediah */
} cd_reach;

/* The words that reports are made of, in lower case. */
typedef struct cd_vocabulary {
    cd_arena *arena;
    const char *system_words;
    const char *prose;
} cd_vocabulary;

cd_vocabulary cd_vocabulary_of_reports(cd_arena *arena);
cd_reach cd_reach_of(const cd_vocabulary *vocabulary, const char *name);
/* Whether the word is in a list that has a blank before and after each word, in any letter case. */
bool cd_is_listed(const char *list, const char *word, size_t length);

typedef struct cd_private_name {
    const char *text;
    cd_reach reach;
    bool is_user;
    bool is_machine;
    cd_strings parents; /* the last word of each folder in which it is a home folder; "" for a root */
    int number;         /* of its placeholder; 0 until it is used */
} cd_private_name;

typedef struct cd_names {
    const cd_vocabulary *vocabulary;
    cd_os os;
    CD_LIST(cd_private_name) all;
    int users_numbered;
    int machines_numbered;
} cd_names;

cd_names cd_names_of(const cd_vocabulary *vocabulary, cd_os os, const cd_personal *personal);
/* Notes the owners of the home folders in the text. */
void cd_learn_names(cd_names *names, const char *text);
const char *cd_hide_names(cd_names *names, const char *text);

typedef struct cd_secrets {
    const cd_vocabulary *vocabulary;
    cd_strings values;
    cd_strings ordinary; /* values that are also words of the report */
} cd_secrets;

typedef enum { CD_NOT_SECRET, CD_MAYBE_SECRET, CD_SECRET } cd_secrecy;

/* For a variable, a macro or an option: API_TOKEN is a secret, and KEY may be one. */
cd_secrecy cd_secrecy_of(const char *name, size_t length);
void cd_learn_secret(cd_secrets *secrets, const char *value);
/* In one argument of a command, a value runs on past blanks. */
void cd_learn_secrets(cd_secrets *secrets, const char *text, bool is_argument);
const char *cd_hide_secrets(const cd_secrets *secrets, const char *text, bool is_argument);

/* Calls `visit` for every string in the JSON, with the array or object that holds it. */
typedef void cd_string_visitor(void *context, cJSON *string, const cJSON *parent);
void cd_each_string(cJSON *json, cd_string_visitor *visit, void *context);

#endif
