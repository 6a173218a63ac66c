/* Programs that hung or crashed, and the trial build's last word. */
#include "doctor/judge.h"
#include "explain/explain.h"
#include "machine/driver/resolve.h"
#include "repair/repair.h"

static bool build_needs(const cd_toolchain *picked, const cd_failure *failure)
{
    const cd_facts *facts = picked->facts;
    const char *const programs[] = {picked->nvcc_choice.path, picked->toolkit ? picked->toolkit->nvcc : NULL,
                                    picked->compiler_choice.path, cd_find_part(picked, "ptxas"),
                                    picked->options.compile_only ? NULL : cd_find_part(picked, "nvlink")};
    for (size_t i = 0; i < CD_COUNT(programs); i++)
        if (cd_same_place(facts, programs[i], failure->program))
            return true;
    const char *name = cd_path_name(picked->arena, picked->os, failure->program);
    bool is_trial = picked->tool == facts->build.tool && cd_strings_has(facts->trial.commands, failure->command);

    return is_trial || (picked->tool == CD_TOOL_CMAKE && cd_starts_with_any_case(name, "cmake"));
}

static void probe_failed(const cd_toolchain *picked, cd_findings *out, const cd_failure *failure)
{
    bool is_needed = build_needs(picked, failure);

    cd_finding *f = cd_add_finding(out, CD_PROBE_FAILED, is_needed ? CD_ERROR : CD_WARNING, "%s %s", failure->program,
                                   cd_or(failure->problem, "failed"));
    cd_add_evidence(f, "the command was: %.300s", cd_or(failure->command, failure->program));
    cd_quote_output(f, failure->output);

    if (!is_needed)
        cd_add_evidence(f, "this build does not use it, so only what it would have said is unknown");
    cd_fix_summary(f, "%s",
                   cd_contains(failure->problem, "finish")
                       ? "Run that command by hand to see what it waits for; if it is only slow, raise --timeout"
                       : "Run that command by hand to see why, and reinstall the program if it is damaged");
}

static void not_started(const cd_toolchain *picked, cd_findings *out, const cd_choice *choice, const char *option)
{
    cd_finding *f = cd_add_finding(out, CD_PROBE_FAILED, CD_WARNING,
                                   "%s was not started, so whether it works is unknown", choice->path);
    cd_add_evidence(f, "only %s names it, which is not enough to run a program", choice->source);
    cd_fix_summary(f, "If you trust it, add %s %s", option,
                   cd_quote(picked->arena, picked->facts->system.shell, choice->path));
}

static void undescribed(const cd_toolchain *picked, cd_findings *out, const cd_choice *choice)
{
    if (!cd_is_undescribed(picked, choice) || choice->variable || picked->tool != picked->facts->build.tool)
        return;
    cd_finding *f = cd_add_finding(out, CD_PROBE_FAILED, CD_WARNING,
                                   "the report does not describe %s, so whether it works is unknown", choice->path);
    cd_add_evidence(f, "%s names it", choice->source);
    cd_fix_summary(f, "Run check with these options on that machine");
}

void cd_judge_failed_probes(const cd_toolchain *picked, cd_findings *out)
{
    CD_EACH (const cd_failure, failure, picked->facts->failures)
        if (!cd_is_driver_failure(picked->facts, failure))
            probe_failed(picked, out, failure);

    if (!picked->nvcc)
        undescribed(picked, out, &picked->nvcc_choice);
    if (!picked->compiler && picked->os == CD_LINUX)
        undescribed(picked, out, &picked->compiler_choice);
    if (picked->nvcc && picked->nvcc->untrusted && picked->nvcc->kind != CD_NVCC_FOREIGN)
        not_started(picked, out, &picked->nvcc_choice, "--nvcc");
    if (picked->compiler && picked->compiler->untrusted)
        not_started(picked, out, &picked->compiler_choice, "--ccbin");

    const cd_nvcc *nvcc = picked->nvcc && picked->nvcc->complaint ? picked->nvcc : picked->settings;
    if (!nvcc || !nvcc->complaint || cd_first_error(out))
        return;
    cd_finding *f = cd_add_finding(out, CD_PROBE_FAILED, CD_ERROR, "%s does not answer as nvcc does", nvcc->path);
    cd_add_evidence(f, "\"nvcc --version\" gave no version");
    cd_quote_output(f, nvcc->complaint);
    /* Any program that exits with 0 "passes" a trial. */
    f->disproved_by = CD_NO_TRIAL;
    const cd_toolkit *other = cd_best_toolkit(picked, false);
    if (other)
        cd_fix_use_toolkit(f, picked, other);
    else
        cd_fix_summary(f, "Run it by hand to see why, and reinstall the toolkit if it is damaged");
}

static void disprove(const cd_trial *trial, cd_findings *out)
{
    CD_EACH (cd_finding, finding, out->all) {
        bool covered = finding->disproved_by == CD_COMPILING || (finding->disproved_by == CD_LINKING && trial->links);
        if (finding->severity != CD_ERROR || !covered ||
            (finding->component && !cd_strings_has(trial->components, finding->component)))
            continue;
        finding->severity = CD_WARNING;
        finding->set_by_trial = true;
        cd_add_evidence(finding, "the trial build passed all the same");
    }
}

static bool accounts_for_failure(const cd_findings *out, const cd_findings *causes)
{
    CD_EACH (const cd_finding, finding, out->all)
        if (finding->severity == CD_ERROR &&
            (finding->disproved_by != CD_NO_TRIAL || cd_finding_of(causes, finding->rule)))
            return true;
    return false;
}

static cd_finding *borne_out(const cd_findings *out, cd_rule_id rule)
{
    cd_finding *finding = cd_finding_of(out, rule);
    return finding && finding->severity == CD_WARNING ? finding : NULL;
}

static void name_the_cause(const cd_toolchain *picked, cd_findings *out, const char *what, const char *output)
{
    cd_findings causes = cd_explain_output(picked->arena, picked->facts, cd_or(output, ""));
    if (accounts_for_failure(out, &causes))
        return;
    cd_finding *f = NULL;
    CD_EACH (const cd_finding, cause, causes.all)
        f = f ? f : borne_out(out, cause->rule);
    /* Out of room, nvcc's stages fail in many ways, few of which say so. */
    if (!f && picked->facts->temp.nearly_full == CD_YES && picked->facts->temp.free_megabytes < CD_TRIAL_MEGABYTES)
        f = borne_out(out, CD_TEMP_DIR_UNUSABLE);

    cd_finding *likeliest = cd_first_error(&causes);
    if (f) {
        f->severity = CD_ERROR;
        cd_add_evidence(f, "%s bears this out:", what);
        cd_quote_output(f, output);
    } else if (likeliest && likeliest->rule != CD_CAUSE_NOT_IN_LOG &&
               (picked->os == CD_WINDOWS || !cd_equals(cd_rule_of(likeliest->rule)->group, "Windows"))) {
        f = CD_APPEND(picked->arena, &out->all, likeliest);
        cd_add_evidence(f, "that is from the output of %s", what);
    } else {
        f = cd_add_finding(out, CD_TRIAL_FAILED, CD_ERROR, "no rule says why %s failed", what);
        cd_quote_output(f, output);
        if (cd_is_empty(output))
            cd_add_evidence(f, "%s", cd_or(picked->facts->trial.reason, "it printed nothing"));
        cd_fix_summary(f, "See the whole command and its output with --verbose");
    }
    f->set_by_trial = true;
}

void cd_judge_trial(const cd_toolchain *picked, cd_findings *out)
{
    const cd_facts *facts = picked->facts;
    if (facts->trial.status == CD_PASSED)
        disprove(&facts->trial, out);
    else if (facts->trial.status == CD_FAILED)
        name_the_cause(picked, out, "the trial build", facts->trial.output);
    else if (facts->dry_run.passed == CD_NO && picked->tool == CD_TOOL_NVCC)
        name_the_cause(picked, out, "nvcc's dry run", facts->dry_run.output);
}
