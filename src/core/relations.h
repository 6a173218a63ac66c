/* How findings bear on each other. Rules only add findings, and never look at those of others. */
#ifndef CUDADOCTOR_CORE_RELATIONS_H
#define CUDADOCTOR_CORE_RELATIONS_H

#include "core/findings.h"

/* Drops the findings that others hide, joins the parts of one finding, and marks each symptom with its cause. */
void cd_relate(cd_findings *findings);
/* Whether one fault may lead to the other, where a log shows both. */
bool cd_may_explain(cd_rule_id cause, cd_rule_id effect);

/* The most severe finding of that rule, or NULL. */
cd_finding *cd_finding_of(const cd_findings *findings, cd_rule_id rule);
bool cd_has_error(const cd_findings *findings, cd_rule_id rule);
cd_finding *cd_first_error(const cd_findings *findings);
/* Whether there are errors, and `env` and `run` would apply a fix for each root cause. */
bool cd_run_would_cure(const cd_findings *findings);

#endif
