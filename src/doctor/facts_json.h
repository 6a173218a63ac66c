/* All the facts, as a report holds them. */
#ifndef CUDADOCTOR_DOCTOR_FACTS_JSON_H
#define CUDADOCTOR_DOCTOR_FACTS_JSON_H

#include "core/facts.h"

/* Those that lie in cd_facts itself. The sections follow them. */
extern const cd_shape cd_facts_shape;

typedef CD_LIST(const cd_section) cd_section_list;
cd_section_list cd_all_sections(cd_arena *arena);

struct cJSON;
/* The caller deletes the result. Its strings may not be valid UTF-8 yet. */
struct cJSON *cd_facts_to_json(cd_arena *arena, const cd_facts *facts);
/* NULL if a value has the wrong type; `*problem` then names it. Unknown members are passed over. */
cd_facts *cd_facts_from_json(cd_arena *arena, const struct cJSON *json, const char **problem);

#endif
