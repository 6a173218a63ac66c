"""Reading saved reports, the gate, and the formats for CI and tickets."""

import json
import re
from xml.etree import ElementTree

import pytest
from harness import run, validate
from sample_reports import doctor, hostile_report, outcome, sample  # noqa: F401

STALE = "cuda-path-invalid"


@pytest.fixture
def replay(doctor):  # noqa: F811
    return lambda report, *options, **more: doctor("check", "--from", report, *options, **more)


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_a_version_1_report_still_replays(replay, system):
    validate(sample(system))
    replayed = replay(sample(system), "--json").json()
    validate(replayed)
    assert outcome(replayed) == outcome(sample(system)) and replayed["verdict"] == "fail"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_report_saved_by_powershell_opens(replay, encoding):
    text = json.dumps(sample("windows"), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    saved = (("\ufeff" if encoding.endswith("be") else "") + text).encode(encoding)
    assert replay("-", "--json", stdin=saved).json() == replay(sample("windows"), "--json").json()


def test_members_from_a_later_release_are_passed_over(replay):
    report = sample()
    report["later"] = report["facts"]["later"] = report["facts"]["system"]["later"] = {"a": [1]}
    assert outcome(replay(report, "--json").json()) == outcome(sample())


@pytest.mark.parametrize("content, problem", [
    (b"", "is empty"),
    (b"error[nvcc-not-found]", "not a JSON report"),
    (b'{"schema_version": 1,\n"facts": {', "cut short or invalid at line 2"),
    (b'{"schema_version": 1, "facts": {}} {}', "is damaged"),
    (b'{"a":' * 100000, "is damaged"),
    (b'{"name": "other"}', "not a cudadoctor report"),
    (b'{"schema_version": "1", "facts": {}}', "schema_version must be a number"),
    (b'{"schema_version": 2, "facts": 7}', "newer format (schema_version 2)"),
    (b'{"schema_version": 1}', "has no facts"),
    (b'{"schema_version": 1, "facts": {"toolkits": [{"root": 5}]}}', "facts.toolkits[0].root must be a string"),
    (b'{"schema_version": 1, "facts": {}, "findings": [{}]}', "lacks its id"),
    (b'{"schema_version": 1, "facts": {}}' + b" " * (16 << 20), "at most 16 MB"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_bad_report_is_refused(replay, tmp_path, content, problem):
    (tmp_path / "bad.json").write_bytes(content)
    result = replay("bad.json", "--json")
    assert (result.code, result.stdout) == (2, "") and "bad.json" in result.stderr and problem in result.stderr


@pytest.mark.parametrize("source, problem", [("absent.json", "No such file"), (".", "Is a directory")])
def test_an_unreadable_report_is_refused(replay, source, problem):
    result = replay(source)
    assert result.code == 2 and problem in result.stderr


def test_the_gate(replay):
    found = outcome(replay(hostile_report(), "--json").json())
    errors = ",".join(id for id, severity in found if severity == "error")
    everything = ",".join(id for id, _ in found)
    for options, code, verdict in [
        ([], 1, "fail"),
        (["--fail-on", "never"], 0, "fail"),
        (["--ignore", errors], 0, "pass"),
        (["--ignore", errors, "--fail-on", "warning"], 1, "fail"),
        (["--ignore", everything, "--fail-on", "warning"], 0, "pass"),
    ]:
        result = replay(hostile_report(), "--json", *options)
        report = result.json()
        validate(report)
        assert (result.code, report["verdict"], outcome(report)) == (code, verdict, found), options
        ignored = set(options[1].split(",")) if "--ignore" in options else set()
        assert set(report["ignored"]) == {f["id"] for f in report["findings"] if f.get("ignored")} == ignored
        suite = ElementTree.fromstring(replay(hostile_report(), "--format", "junit", *options).stdout_bytes)[0]
        assert bool(suite.findall("*/failure")) == (verdict == "fail")
        assert [int(suite.get(name)) for name in ("tests", "failures", "skipped")] == [
            len(suite.findall(path)) for path in ("testcase", "*/failure", "*/skipped")]


def test_the_report_file_is_the_json_output(replay, tmp_path):
    result = replay(sample(), "--report", "out.json")
    assert result.code == 1 and "error[" in result.stdout
    assert (tmp_path / "out.json").read_text() == replay(sample(), "--json").stdout


def test_a_report_that_cannot_be_written_costs_nothing_else(replay, doctor, tmp_path):  # noqa: F811
    result = replay(sample(), "--json", "--report", "absent/out.json")
    assert result.code == 2 and "absent/out.json" in result.stderr and result.json()["verdict"] == "fail"
    (tmp_path / "build.log").write_text("precious\n")
    result = doctor("explain", "build.log", "--report", "./build.log")
    assert result.code == 2 and (tmp_path / "build.log").read_text() == "precious\n"


def test_junit_with_hostile_text(replay):
    xml = replay(hostile_report(), "--format", "junit", "--fail-on", "warning").stdout_bytes
    assert run(["/usr/bin/xmllint", "--noout", "-"], stdin=xml).code == 0
    root = ElementTree.fromstring(xml)
    assert {element.tag for element in root.iter()} == {"testsuites", "testsuite", "testcase", "failure", "system-out"}
    assert "/opt/<b>&amp;]]><!--\"'" in root.find(f"*/testcase[@name='{STALE}']/failure").text


def assert_renders_as_text(markdown):
    """GitHub's own parser finds only our markup, and the machine's text only in code."""
    extensions = [word for name in ("autolink", "table", "strikethrough") for word in ("-e", name)]
    html = run(["/usr/bin/cmark-gfm", "--unsafe", *extensions], stdin=markdown).stdout
    assert set(re.findall(r"<([^\s>/]+)", html)) <= {"h3", "h4", "p", "strong", "code", "pre", "details", "summary"}
    assert "@octocat" in html and f"warning: {STALE}</h4>" in html
    assert not re.search(r"[@#$|\x01\x1b]|:smile:", re.sub(r"<code.*?</code>", "", html, flags=re.S))


def test_markdown_with_hostile_text(replay, doctor):  # noqa: F811
    markdown = replay(hostile_report(), "--format", "markdown", "--verbose").stdout
    assert_renders_as_text(markdown)
    assert "/usr/bin" in markdown.split("<details>")[1]
    report = replay(hostile_report(), "--json").json()
    shown = doctor("attach", "--dry-run", report, "https://git.example.invalid/o/r/issues/1").stdout
    assert_renders_as_text(shown.split("with this comment:")[1])


def test_annotations_and_the_job_summary(replay, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("earlier")
    result = replay(hostile_report(), "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    commands = [line for line in re.split("[\r\n]", result.stdout) if line.lstrip().startswith("::")]
    assert [line.split("::")[1] for line in commands] == [
        f"{severity.replace('note', 'notice')} title=cudadoctor {id}"
        for id, severity in outcome(replay(hostile_report(), "--json").json())]
    assert result.code == 1 and "%250A" in result.stdout and "##[" not in result.stdout and "\x1b" not in result.stdout
    assert summary.read_text().startswith("earlier\n### cudadoctor")
    assert_renders_as_text(summary.read_text())
    assert replay(sample(), "--format", "github", env={"GITHUB_STEP_SUMMARY": str(tmp_path)}).code == 2
