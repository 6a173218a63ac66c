"""Planted names and secrets appear in no shareable format, and redaction changes no verdict."""

import json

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
