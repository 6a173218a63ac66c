"""The failures that the project was started for, each with a healthy twin, in the Windows program under Wine.

With CUDA 13.0 the real nvcc.exe is the judge. Older releases are stand-ins, so only --quick applies to them.
"""

import pytest
from wine import windows  # noqa: F401
from wine.judge import agrees, cures, errors, passes

NEW, OLD = "14.44.35207", "14.39.33519"
LOCAL = "--use-local-env"
MSBUILD = ("--quick", "--build", "msbuild")


@pytest.fixture
def m(windows):  # noqa: F811
    return windows


def pad_path(m, length):
    """Fills the saved user PATH and this shell's with the folders of tools that are gone."""
    dead = [rf"C:\tools\removed-{n:03}" + "-" * 60 for n in range((length - len(m.env["PATH"])) // 81)]
    m.save_variable("Path", ";".join(dead))
    m.env["PATH"] = ";".join([m.env["PATH"], *dead])
    return dead


def test_a_healthy_developer_prompt_has_no_finding_and_builds_the_trial(m):
    studio, _ = m.install_all()
    studio.activate()
    report = m.check("--require", "cublas")
    assert report["trial"]["status"] == "passed"
    assert not report.ids("error") + report.ids("warning")
    text = m.doctor("check", "--quick", "--verbose").stdout
    assert "Visual Studio 2022 Community; developer prompt for x64" in text
    assert f"toolset {NEW} (default)" in text and "Windows SDK 10.0.22621.0" in text


def test_1_path_overflows_when_an_old_nvcc_runs_vcvars_again(m):
    studio, _ = m.install_all("12.4")
    dead = pad_path(m, 5400)
    studio.activate()
    report = m.check("--quick")
    assert errors(report) == ["path-too-long"]
    text = report.text("path-too-long")
    assert f"delete from the saved user PATH: {dead[0]}" in text and f"saves {81 * len(dead)} characters" in text
    assert "restart the IDE" in text and "setx" not in text
    assert not m.calls(), "--quick must start neither vcvars nor cl.exe"
    cures(m, report, "--quick")


def test_1_a_plain_shell_is_warned_of_the_overflow_to_come(m):
    studio, _ = m.install_all("12.4")
    m.prepend_path(studio.bin())
    pad_path(m, 5400)
    report = m.check("--quick")
    assert not errors(report) and "will overflow" in report.finding("path-too-long")["message"]


def test_1_the_same_path_is_fine_for_an_nvcc_that_leaves_the_prompt_alone(m):
    studio, cuda = m.install_all()
    pad_path(m, 5400)
    studio.activate()
    assert "path-too-long" not in passes(m, cuda).ids()


def test_1_the_real_nvcc_fails_once_vcvars_overflows(m):
    studio, cuda = m.install_all()
    m.prepend_path(studio.bin())
    pad_path(m, 7400)
    report = agrees(m, cuda, "path-too-long", "Could not set up the environment")
    assert errors(m.check())[0] == "path-too-long"
    cures(m, report, "--quick")
    passes(m, cuda)


def test_2_installed_but_not_activated(m):
    m.add_visual_studio(2026)
    studio, cuda = m.install_all()
    report = agrees(m, cuda, "cl-not-found", "Cannot find compiler 'cl.exe' in PATH")
    text = report.text("cl-not-found")
    assert "not activated" in text and studio.bin() + r"\cl.exe" in text and "CLion" in text and "amd64" in text
    assert errors(m.check()) == ["cl-not-found"]
    cures(m, report, "--quick")
    passes(m, cuda)


def test_2_not_installed_and_only_mingw_on_path(m):
    cuda = m.add_cuda()
    m.standin("cl", r"C:\msys64\mingw64\bin\g++.exe")
    m.prepend_path(r"C:\msys64\mingw64\bin")
    text = agrees(m, cuda, "cl-not-found", "Cannot find compiler").text("cl-not-found")
    assert "not installed" in text and "MinGW" in text and "winget install" in text
    agrees(m, cuda, "mingw-host", "Host compiler targets unsupported OS", "-ccbin", r"C:\msys64\mingw64\bin\g++.exe")


def test_2_the_x86_prompt(m):
    studio, cuda = m.install_all()
    studio.activate("x86")
    report = m.check("--quick")
    assert errors(report) == ["cl-wrong-arch"]
    cures(m, report, "--quick")
    m.calls()
    passes(m, cuda)
    assert m.calls()[0].startswith(studio.bin())


def test_2_an_x86_program_that_builds_for_x64_is_fine(m):
    studio, cuda = m.install_all()
    studio.activate("x86_amd64")
    passes(m, cuda)


def test_3_ccbin_differs_from_path(m):
    m.add_sdk()
    studio, cuda = m.add_visual_studio(toolsets=[NEW, OLD]), m.add_cuda()
    studio.activate()
    report = agrees(m, cuda, "ccbin-mismatch", "is different than one specified", LOCAL, "-ccbin", studio.bin(OLD))
    assert studio.bin(OLD) in report.text("ccbin-mismatch") and studio.bin(NEW) in report.text("ccbin-mismatch")
    assert "ccbin-mismatch" in passes(m, cuda, "-ccbin", studio.bin(OLD)).ids("warning")
    m.paste(*report.finding("ccbin-mismatch")["fix"]["commands"])
    passes(m, cuda, LOCAL, "-ccbin", studio.bin(OLD))


def test_3_spelling_matters_only_where_the_real_nvcc_says_so(m):
    studio, cuda = m.install_all()
    studio.activate()
    short = m.batch(f'for %%i in ("{studio.bin()}") do echo %%~si').stdout.strip()
    assert "~" in short
    for spelling in (studio.bin().upper(), studio.bin().replace("\\", "/") + "/cl.exe"):
        assert "ccbin-mismatch" not in passes(m, cuda, LOCAL, "-ccbin", spelling).ids()
    for spelling in (short, studio.bin() + "/"):
        assert "ccbin-mismatch" not in passes(m, cuda, "-ccbin", spelling).ids()
        agrees(m, cuda, "ccbin-mismatch", "is different than one specified", LOCAL, "-ccbin", spelling)


def test_4_a_command_from_visual_studios_log_in_a_plain_prompt(m):
    studio, cuda = m.install_all()
    options = (LOCAL, "-ccbin", studio.bin(host="x86"))
    agrees(m, cuda, "local-env-unset", "Cannot find compiler 'cl.exe' in PATH", *options)
    log = m.write(r"C:\build.log", f'1>{m.folder}>"{cuda.nvcc}" {LOCAL} -ccbin "{studio.bin(host="x86")}" -x cu '
                                   '--machine 64 --compile -Xcompiler "/EHsc /W3 /nologo" -o k.obj "k.cu"\n')
    report = m.check("--command-file", log)
    assert errors(report) == ["local-env-unset"]
    (corrected,) = report.finding("local-env-unset")["fix"]["commands"]
    assert LOCAL not in corrected and "x86_x64 Cross Tools prompt" in report.text("local-env-unset")
    assert m.batch(corrected).status == 0 and m.path(m.folder + r"\k.obj").exists()

    m.prepend_path(studio.bin(host="x86"))
    agrees(m, cuda, "local-env-unset", "Cannot open include file: 'crtdefs.h'", *options)
    studio.activate("x86_amd64")
    passes(m, cuda, *options)


def test_5_the_installer_left_out_cublas(m):
    m.add_sdk()
    studio, cuda = m.add_visual_studio(2019), m.add_cuda("11.7", libraries=())
    studio.activate()
    report = m.check("--quick", "--require", "cublas,nvtx")
    assert errors(report) == ["cublas-missing", "nvtx-missing"]
    assert "cublas_dev_11.7" in report.text("cublas-missing") and "nvtx_11.7" in report.text("nvtx-missing")
    cuda.add_library("cublas")
    cuda.add_library("nvtx3")
    assert not errors(m.check("--quick", "--require", "cublas,nvtx"))


def test_5_nvtoolsext_is_not_installed_and_then_only_not_announced(m):
    m.add_sdk()
    studio, cuda = m.add_visual_studio(2019), m.add_cuda("11.7")
    studio.activate()
    options = ("--quick", "--require", "nvToolsExt")
    report = m.check(*options)
    assert errors(report) == ["nvtx-missing"]
    assert "not installed" in report.text("nvtx-missing") and "nsight_nvtx_11.7" in report.text("nvtx-missing")
    m.save_variable("NVTOOLSEXT_PATH", cuda.add_legacy_nvtx() + "\\", system=True)
    report = m.check(*options)
    assert "on disk, but NVTOOLSEXT_PATH is not set" in report.text("nvtx-missing")
    assert "open a new terminal" in report.text("nvtx-missing")
    cures(m, report, *options)


def test_5_nvtoolsext_was_removed(m):
    studio, _ = m.install_all("12.4")
    studio.activate()
    text = m.check("--quick", "--require", "nvToolsExt").text("nvtx-missing")
    assert "removed" in text and "nvtx3" in text


def test_6_msbuild_needs_no_developer_prompt_but_its_variable(m):
    _, cuda = m.install_all("12.4")
    report = m.check(*MSBUILD)
    assert not report.ids("error") + report.ids("warning")
    del m.env[cuda.variable]
    report = m.check(*MSBUILD)
    assert errors(report) == ["cuda-toolkit-dir-unset"]
    assert "open a new terminal" in report.text("cuda-toolkit-dir-unset")
    cures(m, report, *MSBUILD)


def test_6_the_newer_instance_has_no_integration(m):
    m.add_sdk()
    older, cuda = m.add_visual_studio(2019), m.add_cuda("12.4")
    cuda.integrate(older)
    m.add_visual_studio(2022, "BuildTools")
    report = m.check(*MSBUILD)
    assert errors(report) == ["vs-integration-missing"]
    cures(m, report, *MSBUILD)


def test_6_the_integration_is_another_releases(m):
    m.add_sdk()
    studio = m.add_visual_studio(2019)
    m.add_cuda("12.4")
    m.write(studio.customizations + r"\CUDA 11.8.props")
    report = m.check(*MSBUILD)
    assert errors(report) == ["vs-integration-mismatch", "cuda-toolkit-dir-unset"]
    cures(m, report, *MSBUILD)


def test_6_parallel_builds_share_one_pdb(m):
    studio, _ = m.install_all("12.4")
    studio.activate()
    command = ("--quick", "--", "nvcc", "-c", "k.cu", "-Xcompiler")
    assert "C1041" in m.check(*command, "/Zi").text("pdb-unwritable")
    assert "pdb-unwritable" not in m.check(*command, "/Zi,/FS").ids()


def test_7_msvc_is_too_new_and_an_installed_toolset_fits(m):
    m.add_sdk()
    studio, cuda = m.add_visual_studio(2026, toolsets=["14.50.35717", NEW]), m.add_cuda()
    studio.activate()
    report = agrees(m, cuda, "host-compiler-unsupported", "unsupported Microsoft Visual Studio version")
    text = report.text("host-compiler-unsupported")
    assert "1950" in text and f"-vcvars_ver={NEW}" in text
    assert errors(m.check()) == ["host-compiler-unsupported"]
    cures(m, report, "--quick")
    passes(m, cuda)


def test_7_the_year_does_not_decide(m):
    m.add_sdk()
    studio = m.add_visual_studio(2022, toolsets=["14.40.33807", OLD])
    m.add_cuda("12.1")
    studio.activate()
    report = m.check("--quick")
    assert errors(report) == ["host-compiler-unsupported"]
    cures(m, report, "--quick")


def test_7_the_standard_library_needs_a_newer_cuda(m):
    m.add_sdk()
    studio, cuda = m.add_visual_studio(toolsets=[NEW, OLD]), m.add_cuda()
    studio.require_cuda(13, 2)
    agrees(m, cuda, "msvc-stl-needs-newer-cuda", "STL1002", "-ccbin", studio.bin(OLD))
    studio.activate()
    report = agrees(m, cuda, "msvc-stl-needs-newer-cuda", "STL1002")
    passes(m, cuda, "-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH")
    cures(m, report, "--quick")
    passes(m, cuda)


def test_6_the_current_folder_is_protected(m):
    studio, _ = m.install_all("12.4")
    studio.activate()
    command = ("--quick", "--", "nvcc", "-g", "k.cu")
    assert "pdb-unwritable" not in m.check(*command).ids()
    m.path(m.folder).chmod(0o555)
    try:
        report = m.check(*command)
    finally:
        m.path(m.folder).chmod(0o755)
    assert errors(report) == ["pdb-unwritable"] and "C1033" in report.text("pdb-unwritable")
