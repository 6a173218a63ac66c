"""Discovery from each sign alone, and the other ways in which a Windows machine breaks nvcc."""

import json

import pytest
from harness import toolchain
from wine import windows  # noqa: F401
from wine.judge import agrees, cures, errors, passes
from wine.visual_studio import SDK

INSTANCES = r"C:\ProgramData\Microsoft\VisualStudio\Packages\_Instances"


@pytest.fixture
def m(windows):  # noqa: F811
    return windows


def studios(m):
    found = m.check("--quick")["facts"]["windows"]["studios"]
    return {studio["root"]: studio for studio in found}


def test_instances_are_found_by_record_by_folder_by_registry_and_by_path(m):
    recorded = m.add_visual_studio(2026, "BuildTools", root=r"C:\Outils de génération\工具")
    in_place = m.add_visual_studio(2019, toolsets=["14.29.30133", "14.16.27023"], registered=False)
    portable = m.add_visual_studio(2022, root=r"C:\portable", registered=False)
    m.prepend_path(portable.bin())
    m.standin("cl", r"C:\vs2015\VC\bin\amd64\cl.exe")
    m.set_registry(r"HKEY_LOCAL_MACHINE\SOFTWARE\Wow6432Node\Microsoft\VisualStudio\SxS\VS7", "14.0", "C:\\vs2015\\")
    ssms = {"installationPath": m.make_folder(r"C:\ssms"), "product": {"id": "Microsoft.VisualStudio.Product.Ssms"}}
    m.write(INSTANCES + r"\0000aaaa\state.json", json.dumps(ssms))
    m.write(INSTANCES + r"\0000bbbb\state.json", '{"installationPath": 7, ')

    found = studios(m)
    assert {root: studio["version"].split(".")[0] for root, studio in found.items()} == {
        recorded.root: "18", in_place.root: "16", portable.root: "17", r"C:\vs2015": "14"}
    assert [toolset["version"] for toolset in found[in_place.root]["toolsets"]] == ["14.16.27023", "14.29.30133"]
    assert not m.calls()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_records_with_a_byte_order_mark(m, encoding):
    studio = m.add_visual_studio(toolsets=["14.39.33519", "14.44.35207"], root=r"C:\vs", registered=False)
    m.write(INSTANCES + r"\0000aaaa\state.json", json.dumps({"installationPath": studio.root}).encode(encoding))
    m.write(studio.scripts + r"\Microsoft.VCToolsVersion.default.txt", "14.39.33519\r\n".encode(encoding))
    assert studios(m)[studio.root]["default_toolset"] == "14.39.33519"


def test_a_shell_that_was_open_during_the_installation(m):
    m.add_sdk()
    m.add_visual_studio().activate()
    cuda = m.add_cuda("12.4", seen=False)
    m.save_variable("Path", r"%CUDA_PATH%\bin")
    report = m.check("--quick")
    assert errors(report) == ["nvcc-not-on-path"]
    assert rf"the saved PATH has {cuda.root}\bin" in report.text("nvcc-not-on-path")
    cures(m, report, "--quick")


def test_a_toolkit_from_pip(m):
    m.add_sdk()
    m.add_visual_studio().activate()
    m.env["VIRTUAL_ENV"] = r"C:\venv"
    root = m.place(toolchain("windows-cuda-13"), r"C:\venv\Lib\site-packages")
    report = m.check("--quick")
    assert errors(report) == ["nvcc-not-on-path"] and root + r"\nvidia\cu13\bin" in report.text("nvcc-not-on-path")
    cures(m, report, "--quick")


def test_vcvars_fails_and_its_own_output_is_shown(m):
    studio, cuda = m.install_all()
    m.prepend_path(studio.bin())
    report = m.check()
    assert report["trial"]["status"] == "passed" and not errors(report)
    m.write(studio.scripts + r"\vcvars64.bat", "@echo [ERROR:VsDevCmd.bat] the moon is wrong\n@exit /b 1\n")
    assert "Could not set up the environment" in cuda.compile("-E", "k.cu").output
    report = m.check()
    assert errors(report) == ["vcvars-fails"] and "the moon is wrong" in report.text("vcvars-fails")


def test_the_scripts_that_nvcc_needs(m):
    studio, cuda = m.install_all()
    plain = dict(m.env)
    studio.activate()
    m.delete(studio.scripts + r"\vcvars64.bat")
    passes(m, cuda)
    activated, m.env = m.env, plain
    agrees(m, cuda, "vcvars-missing", "'vcvars64.bat' could not be found", "-ccbin", studio.bin())
    m.env = activated
    m.delete(studio.scripts + r"\vcvarsall.bat")
    agrees(m, cuda, "vcvars-missing", "Host compiler targets unsupported OS")


def test_another_tools_cl_comes_first(m):
    studio, cuda = m.install_all()
    studio.activate()
    m.standin("cl", r"C:\coverage\x64\cl.exe")
    m.prepend_path(r"C:\coverage\x64")
    report = agrees(m, cuda, "vcvars-missing", "Host compiler targets unsupported OS")
    cures(m, report, "--quick")
    passes(m, cuda)


def test_ccbin_names_no_compiler(m):
    studio, cuda = m.install_all()
    studio.activate()
    agrees(m, cuda, "ccbin-invalid", "Failed to preprocess host compiler properties", "-ccbin", m.folder)
    m.env["NVCC_CCBIN"] = r"C:\gone"
    cures(m, agrees(m, cuda, "ccbin-invalid", "Failed to preprocess host compiler properties"), "--quick")
    passes(m, cuda)


def test_a_compiler_that_only_a_log_names_is_not_started(m):
    m.install_all()
    stranger = m.add_visual_studio(root=r"C:\download", registered=False)
    m.check("--command-file", m.write(r"C:\build.log", f'nvcc -ccbin "{stranger.bin()}" -c k.cu\n'))
    assert not m.calls()


def test_no_windows_sdk(m):
    studio, cuda = m.install_all()
    studio.activate()
    m.delete(SDK)
    agrees(m, cuda, "windows-sdk-missing", "Cannot open include file: 'corecrt.h'")


def test_an_unpaired_quote_hides_the_rest_of_path(m):
    studio, cuda = m.install_all()
    studio.activate()
    m.env["PATH"] = rf'{cuda.root}\bin;C:\tools";{m.env["PATH"]}'
    report = agrees(m, cuda, "path-malformed", "Cannot find compiler 'cl.exe' in PATH")
    assert report.finding("cl-not-found")["caused_by"] == "path-malformed"


def test_names_that_temp_cannot_have(m):
    studio, cuda = m.install_all()
    m.prepend_path(studio.bin())
    m.env["TEMP"] = m.make_folder(r"C:\users\Jürgen\Temp")
    agrees(m, cuda, "temp-dir-unusable", "Could not open input file")
    studio.activate()
    passes(m, cuda)
    m.env["TEMP"] = m.make_folder(r"C:\users\漢字\Temp")
    agrees(m, cuda, "temp-dir-unusable", "Could not open output file")
    m.env["TEMP"] = m.make_folder(r"C:\users\Robin Hill\Temp")
    report = agrees(m, cuda, "temp-dir-unusable", "Failed to open for read host compiler properties")
    assert errors(m.check()) == ["temp-dir-unusable"]
    cures(m, report, "--quick")
    passes(m, cuda)


def test_a_dead_autorun_command(m):
    studio, _ = m.install_all("12.4")
    studio.activate()
    key, hook = r"HKEY_CURRENT_USER\Software\Microsoft\Command Processor", r"C:\conda\condabin\conda_hook.bat"
    m.set_registry(key, "AutoRun", f'if exist "{hook}" "{hook}"')
    assert "vcvars-fails" not in m.check("--quick").ids()
    m.set_registry(key, "AutoRun", f'"{hook}"')
    assert hook in m.check("--quick").text("vcvars-fails")


def test_cccl_rejects_the_traditional_preprocessor(m):
    studio, cuda = m.install_all("13.2")
    studio.activate()
    options = ("--quick", "--require", "cccl")
    assert not errors(m.check(*options))
    m.write(cuda.root + r"\include\cccl\cuda\std\__cccl\preprocessor.h",
            "#error MSVC/cl.exe with traditional preprocessor is used.\n")
    report = m.check(*options)
    assert errors(report) == ["msvc-traditional-preprocessor"]
    cures(m, report, *options)


def test_fixes_are_written_for_powershell(m):
    m.install_all("12.4")
    del m.env["CUDA_PATH_V12_4"]
    m.shell = "pwsh.exe"
    fix = m.check("--quick", "--build", "msbuild").finding("cuda-toolkit-dir-unset")["fix"]
    assert fix["commands"][0].startswith("$env:CUDA_PATH_V12_4 = ")
