"""`diff`."""

import json
import re

import pytest
from harness import layouts
from sample_reports import HOSTILE, doctor, sample, variable  # noqa: F401


def with_path(system, value):
    report = sample(system)
    next(record for record in report["facts"]["environment"] if record["name"].upper() == "PATH")["value"] = value
    return report


def test_two_shells_on_a_real_machine(machine):
    layouts.installer(machine)
    other_temp = {"TMPDIR": machine.tmp / "tmp.AbCdEfGh12"}, {"TMPDIR": machine.tmp / "tmp.ZyXwVuTs98"}
    machine.mkdir(*(env["TMPDIR"] for env in other_temp))
    machine.doctor("check", "--report", "good.json", env=other_temp[0])
    machine.doctor("check", "--no-redact", "--report", "again.json", env=other_temp[1])
    same = machine.doctor("diff", "good.json", "again.json")
    assert (same.code, same.stdout) == (0, "The reports do not differ.\n")

    machine.doctor("check", "--report", "bad.json", env={**other_temp[0], "PATH": "/usr/bin:/bin"})
    result = machine.doctor("diff", "good.json", "bad.json")
    assert result.code == 1 and result.stdout.startswith("Findings that came:\n  + error[nvcc-not-on-path]")
    assert "\n    - /usr/local/cuda-12.4/bin\n" in result.stdout
    diff = machine.doctor("diff", "--json", "bad.json", "good.json").json()
    assert diff["findings"]["went"][0]["id"] == "nvcc-not-on-path"
    assert diff["facts"][0]["fact"] == "environment[PATH]"
    assert diff["facts"][0]["added"][0] == "/usr/local/cuda-12.4/bin"


def test_path_is_compared_entry_by_entry(doctor):  # noqa: F811
    reports = with_path("linux", "/a:/b:/c:/d:/e"), with_path("linux", "/d:/a:/b:/c:/new::/a")
    assert doctor("diff", "--json", *reports).json()["facts"] == [{
        "fact": "environment[PATH]", "removed": ["/e"], "added": ["/new", "", "/a"],
        "moved": [{"entry": "/d", "from": 4, "to": 1}]}]
    assert "    ~ /d moved from position 4 to 1\n" in doctor("diff", *reports).stdout


def test_spellings_of_a_windows_folder_are_no_difference(doctor):  # noqa: F811
    assert doctor("diff", with_path("windows", r"C:\A;C:\b\;"), with_path("windows", r"c:/a;C:\B")).code == 0
    assert doctor("diff", with_path("linux", "/A"), with_path("linux", "/a")).code == 1


def test_times_temporary_names_and_the_order_of_members_are_no_difference(doctor):  # noqa: F811
    first, second = sample(), json.loads(json.dumps(sample(), sort_keys=True))
    first["facts"]["trial"]["output"] = "/cudadoctor-Ab12Cd/tmpxft_00001a_00000000-6_k.ii\n10:00:01 cmTC_1a2b3 (0.3s)"
    second["facts"]["trial"]["output"] = "/cudadoctor-zzZZ99/tmpxft_0000ff_00000000-6_k.ii\n9:59:59 cmTC_fffff (12.1s)"
    first["facts"]["trial"]["output"] += " /pip-install-ab_12cde/k.cu /pip-req-build-0a1b2c3d"
    second["facts"]["trial"]["output"] += " /pip-install-zz99yy88/k.cu /pip-req-build-q_w_e_rt"
    second["facts"]["temp"]["free_megabytes"] = 123456
    second["facts"]["places"].reverse()
    assert doctor("diff", first, second).code == 0
    second["facts"]["trial"]["output"] += "\nKilled"
    assert doctor("diff", "--json", first, second).json()["facts"][0]["added"] == ["Killed"]


def test_the_most_relevant_facts_come_first(doctor):  # noqa: F811
    changed = sample()
    changed["facts"]["system"]["release"] = "9.9"
    changed["facts"]["toolkits"][0]["version"] = "99.1"
    variable(changed, "CUDA_HOME")["value"] = HOSTILE
    changed["findings"][0]["severity"] = "warning"
    diff = doctor("diff", "--json", sample(), changed).json()
    root = changed["facts"]["toolkits"][0]["root"]
    assert [fact["fact"] for fact in diff["facts"]] == [
        "environment[CUDA_HOME]", f"toolkits[{root}].version", "system.release"]
    assert [diff["findings"][way][0]["severity"] for way in ("went", "came")] == ["error", "warning"]
    assert "\x1b" not in doctor("diff", sample(), changed).stdout


def test_reports_from_two_systems(doctor):  # noqa: F811
    result = doctor("diff", sample("linux"), "-", stdin=json.dumps(sample("windows")))
    assert result.code == 1 and "  system.os\n    - linux\n    + windows\n" in result.stdout


def test_the_terminal_keeps_real_paths_and_json_does_not(doctor):  # noqa: F811
    reports = [{**with_path("linux", f"/home/quillon/{name}"), "redacted": False} for name in "ab"]
    assert "+ /home/quillon/b" in doctor("diff", *reports).stdout
    (added,) = doctor("diff", "--json", *reports).json()["facts"][0]["added"]
    assert re.fullmatch(r"/home/USER\d/b", added)


@pytest.mark.parametrize("sources", [("-", "-"), ("absent.json", "-"), ({"schema_version": 1, "facts": {}}, {})])
def test_unreadable_input(doctor, sources):  # noqa: F811
    result = doctor("diff", *sources)
    assert (result.code, result.stdout) == (2, "") and result.stderr
