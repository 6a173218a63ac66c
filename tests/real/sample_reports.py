"""The permanent version 1 reports, as raw material for the tests of what reads a report."""

import json
import re

import pytest
from harness import REPOSITORY, run

FOLDER = REPOSITORY / "tests/reports"
HOSTILE = ("<b>&amp;]]><!--\"'`` ``` @octocat #1 [x](https://example.org) :smile: $x$ |\x1b[31m\x01\x7f\x9b\ufffe"
           "\r\n::error::x ##[error]y %0A")


def sample(system="linux"):
    return json.loads((FOLDER / f"{system}-v1.json").read_text())


def variable(report, name):
    """The record of that variable, which is added if the report lacks it."""
    variables = report["facts"]["environment"]
    if not any(record["name"] == name for record in variables):
        variables.append({"name": name})
    return next(record for record in variables if record["name"] == name)


def hostile_report():
    report = sample()
    variable(report, "CUDA_HOME")["value"] = "/opt/" + HOSTILE
    report["facts"]["places"].append({"path": "/opt/" + HOSTILE, "kind": "missing"})
    return report


def outcome(report):
    return [(found["id"], found["severity"]) for found in report["findings"]]


def report_in(comment):
    return json.loads(re.search(r"^(`{3,})json\n(.*?)\n\1$", comment, re.S | re.M)[2])


@pytest.fixture
def doctor(cudadoctor, tmp_path):
    """Runs the program in an empty folder and environment. A dict among the arguments is saved as a file first."""

    def start(*arguments, **options):
        words = list(arguments)
        for index, word in enumerate(words):
            if isinstance(word, dict):
                words[index] = tmp_path / f"report{index}.json"
                words[index].write_text(json.dumps(word))
        return run([cudadoctor, *words], cwd=tmp_path, **options)

    return start
