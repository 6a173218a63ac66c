/* How a report holds a Python. */
#include "machine/python/python.h"

static const cd_field python_fields[] = {
    CD_FIELD(cd_python, program, TEXT),       CD_FIELD(cd_python, source, TEXT),
    CD_FIELD(cd_python, version, VERSION),    CD_FIELD(cd_python, prefix, TEXT),
    CD_FIELD(cd_python, has_headers, ANSWER), CD_FIELD(cd_python, import_folders, STRINGS),
};
const cd_shape cd_python_shape = CD_SHAPE(cd_python, python_fields);
