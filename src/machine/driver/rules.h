/* The checks of the driver, and of what the build makes for the GPU. */
#ifndef CUDADOCTOR_MACHINE_DRIVER_RULES_H
#define CUDADOCTOR_MACHINE_DRIVER_RULES_H

#include "core/findings.h"
#include "core/toolchain.h"

void cd_judge_driver(const cd_toolchain *picked, cd_findings *out);
void cd_judge_launch(const cd_toolchain *picked, cd_findings *out);
/* Whether what the build makes will run with this driver, on these GPUs. */
void cd_judge_gpu_code(const cd_toolchain *picked, cd_findings *out);
/* Adds what CUDA itself answered, if it failed. */
void cd_quote_cuda(cd_finding *finding, const cd_driver_facts *driver);
/* An error where the build requires a GPU and no kernel was seen to run; otherwise `usual`. */
cd_severity cd_run_time_severity(const cd_facts *facts, cd_severity usual);

#endif
