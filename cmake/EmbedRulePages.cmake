# Writes OUTPUT, a C source that holds each page named in the file LIST.
# The pages are byte arrays, because MSVC limits the length of a string literal.
file(READ "${LIST}" pages)

set(source "#include <stddef.h>\n#include <string.h>\n\nconst char *cd_rule_page_text(const char *id);\n\n")
set(lookup "")
foreach(page IN LISTS pages)
    get_filename_component(id "${page}" NAME_WLE)
    string(MAKE_C_IDENTIFIER "page_${id}" name)
    file(READ "${page}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(REPLACE "0x0d,0x0a," "0x0a," bytes "${bytes}")
    string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
    string(APPEND source "static const unsigned char ${name}[] = {\n${bytes}0};\n\n")
    string(APPEND lookup "    if (strcmp(id, \"${id}\") == 0)\n        return (const char *)${name};\n")
endforeach()

file(WRITE "${OUTPUT}"
     "${source}const char *cd_rule_page_text(const char *id)\n{\n    (void)id;\n${lookup}    return NULL;\n}\n")
