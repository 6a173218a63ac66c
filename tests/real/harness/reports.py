"""Read cudadoctor's JSON report."""

import functools
import json

import jsonschema

from .tools import REPOSITORY


def is_id(text):
    return (REPOSITORY / f"docs/rules/{text}.md").is_file()


def ids(report, severity=None):
    assert severity in (None, "error", "warning", "note"), f"there is no severity {severity!r}"
    return [found["id"] for found in report["findings"] if severity in (None, found["severity"])]


def errors(report):
    return ids(report, "error")


def first_error(report):
    return next(iter(errors(report)), None)


def finding(report, wanted):
    assert wanted in ids(report), f"no {wanted} in {describe(report)}"
    return next(found for found in report["findings"] if found["id"] == wanted)


def describe(report):
    return json.dumps({"trial": report.get("trial"), "findings": report["findings"]}, indent=1, ensure_ascii=False)


@functools.cache
def validator():
    schema = json.loads((REPOSITORY / "docs/report.schema.json").read_text())
    return jsonschema.validators.validator_for(schema)(schema)


def validate(report):
    problems = [f"{problem.json_path}: {problem.message[:200]}" for problem in validator().iter_errors(report)]
    assert not problems, f"the report breaks its schema: {problems}"
