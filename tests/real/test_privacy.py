"""Planted names and secrets appear in no shareable format, and redaction changes no verdict."""

import json
import re

import pytest
from github_server import GitHub
from harness import ids, layouts, validate
from sample_reports import doctor, outcome, sample  # noqa: F401
from wine import windows  # noqa: F401

FORMATS = ["json", "markdown", "github", "junit"]
SECRETS = {
    "NVCC_APPEND_FLAGS": "-DAPI_TOKEN=plant1qq -DX=plant2qq -DURL=https://me:plant3qq@example.org/x?sig=plant4qq",
    "DEPLOY_PASSWORD": "plant2qq",
    "https_proxy": "http://me:plant5qq@127.0.0.1:9",
    "UNRELATED": "plant6qq",
    "CUDA_VISIBLE_DEVICES": "GPU-8932f937-d72c-4106-c12f-20bd9faed9f6",
}
PLANTED = ["quillon", "ngstr", "vexbox", "ostrander", "8932f937", *(f"plant{number}qq" for number in range(1, 8))]
LOG = ("/home/ostrander/src/k.cu(1): fatal error: cublas_v2.h: No such file or directory\n"
       "nvcc fatal   : Unsupported gpu architecture 'compute_35' -DSECRET=plant7qq\n")


def assert_clean(text):
    assert text.strip()
    for word in PLANTED:
        position = text.lower().find(word)
        assert position < 0, text[max(position - 100, 0):position + 100]


def assert_redacted_elsewhere(doctor, private):  # noqa: F811
    """On a machine that knows neither the names nor the secrets."""
    assert "quillon" in json.dumps(private).lower() and "plant6qq" not in json.dumps(private["personal"])
    validate(private)
    for name in FORMATS:
        assert_clean(doctor("check", "--from", private, "--format", name, "--verbose").output)
    assert_clean(doctor("diff", "--json", private, {"schema_version": 1, "facts": {}}).output)
    with GitHub() as github:
        assert doctor("attach", private, github.ticket, env=github.env).code == 0
    assert_clean(github.comments[0])
    shared = doctor("check", "--from", private, "--json").json()
    assert outcome(doctor("check", "--from", shared, "--json").json()) == outcome(private)


def test_linux(machine, doctor):  # noqa: F811
    home = "/opt/people/Quillon d'Ångström"
    layouts.conda(machine, root=f"{home}/envs/cuda")
    machine.script(f"{home}/bin/g++", "env; echo on vexbox; exit 1")
    machine.append_path("/home/ostrander/bin", "/mnt/c/Users/Ostrander Jr/bin", "/lustre/quillon/bin")
    machine.env |= SECRETS | {"HOME": home, "USER": "quillon", "HOSTNAME": "vexbox", "CUDA_HOME": f"{home}/gone"}
    machine.write("build.log", LOG)
    options = ["--ccbin", f"{home}/bin/g++", "--log", "build.log", "--verbose"]
    summary = machine.tmp / "summary.md"
    for name in FORMATS:
        result = machine.doctor("check", *options, "--format", name, "--report", "r.json",
                                env={"GITHUB_STEP_SUMMARY": summary})
        assert_clean(result.output + machine.read("r.json"))
        assert_clean(machine.doctor("explain", "build.log", "--format", name).output)
    assert_clean(summary.read_text())

    terminal = machine.doctor("check", *options, "--report", "r.json").stdout
    assert f"{home}/gone" in terminal
    assert_clean(machine.read("r.json"))
    report = json.loads(machine.read("r.json"))
    path = next(variable for variable in report["facts"]["environment"] if variable["name"] == "PATH")
    assert path["value"].startswith("/opt/people/USER NAME'NAMÉ/envs/cuda/bin:")
    assert path["length"] == len(machine.env["PATH"])
    assert_redacted_elsewhere(doctor, machine.check(*options, "--no-redact"))


def test_the_machine_s_own_name_is_hidden(machine, cudadoctor):
    rename = "import os, socket, sys; socket.sethostname('vexbox'); os.execv(sys.argv[1], sys.argv[1:])"
    argv = ["unshare", "--uts", "/usr/bin/python3", "-c", rename, cudadoctor, "check", "--json"]
    result = machine.run(argv, env={"CUDA_HOME": "/net/vexbox/cuda"})
    assert "/net/HOST/cuda" in result.stdout, result
    assert_clean(result.output)


def test_what_the_options_add_to_a_replay_is_redacted(doctor):  # noqa: F811
    options = ["--", "nvcc", "-I/lustre/quillon/include", "-DX=plant2qq", "k.cu"]
    result = doctor("check", "--json", "--from", sample(), *options, env=SECRETS | {"HOME": "/lustre/quillon"})
    assert "/lustre/USER" in result.stdout
    assert_clean(result.output)


def test_windows(windows, doctor):  # noqa: F811
    home = r"C:\users\Quillon Ångström"
    windows.install_all()
    windows.folder = windows.make_folder(home + r"\demo")
    windows.make_folder(home + r"\Temp")
    windows.prepend_path(home + r"\bin", r"C:\Users\QUILLO~1\bin", r"C:\Users\ostrander\bin", r"\\vexbox\tools")
    windows.save_variable("PATH", home.upper() + r"\saved;%USERPROFILE%\bin")
    windows.env |= SECRETS | {"USERPROFILE": home, "USERNAME": "quillon", "COMPUTERNAME": "VEXBOX",
                              "TEMP": home + r"\Temp", "TMP": home + r"\Temp", "CUDA_HOME": home + r"\gone"}
    windows.write(home + r"\demo\build.log", LOG)
    options = ["--log", "build.log", "--verbose"]
    for name in FORMATS[1:]:
        result = windows.doctor("check", "--quick", *options, "--format", name)
        assert_clean(result.output)
        assert "quillo" not in result.output.lower()
    report = windows.check(*options, redact=True)
    assert_clean(json.dumps(report, ensure_ascii=False))
    assert r"C:\\users\\USER NAMÉ\\bin" in json.dumps(report, ensure_ascii=False)
    assert_redacted_elsewhere(doctor, dict(windows.check(*options)))


@pytest.mark.parametrize("name", ["cuda", "dev", "gcc", "error", "linux", "bin", "nvidia"])
def test_a_user_named_like_a_word_of_the_report(machine, name):
    layouts.installer(machine)
    machine.env["CUDA_HOME"] = "/home/tester/gone"
    usual = machine.doctor("check", "--quick", "--json", env={"USER": "tester"})
    assert "cuda-path-invalid" in ids(usual.json())
    env = {"USER": name, "HOSTNAME": name, "HOME": f"/home/{name}", "CUDA_HOME": f"/home/{name}/gone"}
    assert machine.doctor("check", "--quick", "--json", env=env).json()["findings"] == usual.json()["findings"]


BAD_ARCH = "nvcc fatal   : Unsupported gpu architecture 'compute_30'"
CUT = " -g" * 31  # With the word before it, this starts the quote inside the private text.
TOKEN = "a-Zq81vvKp3Xw7Lm2Rt9Yb4Nc6"
LOGS = {
    "a_home_below_a_domain": (f"/home/CORP/mgarcia/k.cu: {BAD_ARCH}", "mgarcia"),
    "a_home_below_an_initial": (f"/global/homes/m/mgarcia/k.cu: {BAD_ARCH}", "mgarcia"),
    "scratch": (f"{BAD_ARCH} in /scratch/mgarcia and /lustre/scratch/jsmith", "mgarcia jsmith"),
    "a_name_of_many_words": (rf"{BAD_ARCH} in C:\Users\Maria de la Cruz Garcia", "Maria Cruz Garcia"),
    "a_name_with_a_comma": (rf"{BAD_ARCH} in C:\Users\Garcia, Maria", "Maria Garcia"),
    "a_cut_after_an_option": (f"{'-g ' * 99}--password swordfish{CUT} {BAD_ARCH}", "swordfish"),
    "a_cut_in_a_name": (rf"{'-g ' * 99}C:\Users\Bertram Johnson{CUT} {BAD_ARCH}", "Johnson"),
    "a_wrapped_name": (f"in C:\\Users\\Bert Jo\nhnsson {BAD_ARCH}", "hnsson"),
    "a_wrapped_password": (f"tool --password\n  swordfish {BAD_ARCH}", "swordfish"),
    "tokens": (f"{BAD_ARCH} -DA=sk-proj-{TOKEN} sk-ant-api03-{TOKEN}1 glpat-{TOKEN}2 nvapi-{TOKEN}3", "Zq81 Nc6"),
    "logins": (f"curl -u bob:swordfish; docker login -p letmein; {BAD_ARCH}", "bob swordfish letmein"),
    "a_token_in_a_url": (f"{BAD_ARCH} https://example.org/hooks/swordfish/{TOKEN}/x", "swordfish Zq81"),
    "an_employer": (rf"D:\OneDrive - Acme Robotics\k.cu: {BAD_ARCH} -DBY=maria@umbra.com", "Acme Robotics maria umbra"),
}


@pytest.mark.parametrize("case", LOGS)
def test_a_log_from_another_account(doctor, case):  # noqa: F811
    log, private = LOGS[case]
    unredacted = doctor("explain", "--json", "--no-redact", stdin=log).json()
    shared = [doctor("explain", "--format", name, stdin=log).output for name in FORMATS]
    shared.append(doctor("check", "--from", unredacted, "--json").output)
    assert private.split()[-1] in json.dumps(unredacted["findings"])
    assert not case.startswith("a_cut") or f"... {private} -g" in json.dumps(unredacted["findings"])
    for text in shared:
        assert "Unsupported gpu architecture" in text
        assert [word for word in private.split() if word in text] == []


def test_the_last_of_many_secret_variables_is_hidden(doctor):  # noqa: F811
    env = {f"SERVICE_{number}_TOKEN": f"plant{number}qq" for number in range(1000)}
    result = doctor("explain", "--json", stdin=f"{BAD_ARCH} plant0qq plant999qq", env=env)
    assert "'compute_30' REDACTED REDACTED" in result.stdout and "plant" not in result.stdout


@pytest.mark.parametrize("name", ["pascal", "max", "dev"])
def test_the_user_s_own_name_goes_from_every_path(doctor, name):  # noqa: F811
    result = doctor("check", "--quick", "--json", env={"USER": name, "CUDA_HOME": f"/lustre/{name}/cuda"})
    assert re.search(r"/lustre/USER\d*/cuda", result.stdout) and f"/lustre/{name}" not in result.stdout


@pytest.mark.parametrize("command", [["run", "--", "true"], ["env"]], ids=lambda command: command[0])
def test_a_repaired_variable_shows_no_secret_on_standard_error(machine, command):
    layouts.installer(machine, "12.4")
    layouts.gcc(machine, 14, default=True)
    result = machine.doctor(*command, env={"NVCC_PREPEND_FLAGS": "-DAPI_TOKEN=plant1qq -DX=plant2qq -DN=4"})
    assert result.code == 0 and "-DAPI_TOKEN=REDACTED -DX=REDACTED -DN=4" in result.stderr, result
    assert_clean(result.stderr)
    assert ("plant1qq" in result.stdout) == (command == ["env"])


def test_a_fix_that_redaction_changed_says_so(machine, doctor):  # noqa: F811
    layouts.installer(machine, root="/opt/people/quillon/cuda", on_path=False)
    machine.env |= {"USER": "quillon", "CUDA_HOME": "/opt/people/quillon/cuda"}
    report = machine.check("--quick")
    fix = report["findings"][0]["fix"]
    validate(report)
    assert "/USER" in fix["commands"][0] and fix["redacted"]
    for name in ["text", *FORMATS]:
        assert doctor("check", "--from", report, "--format", name).stdout.count("(redacted: put the real") == 1
    assert "redacted" not in machine.doctor("check", "--quick").stdout


@pytest.mark.parametrize("name", ["text", *FORMATS])
def test_characters_that_reverse_text_are_escaped(doctor, name):  # noqa: F811
    result = doctor("explain", "--format", name, stdin=f"{BAD_ARCH} \u202e a \u2066")
    assert r"\u202e a \u2066" in result.stdout and result.stdout.isascii()
