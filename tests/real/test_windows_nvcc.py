"""What NVIDIA's real nvcc.exe does with cl.exe and vcvars. The Windows rules rest on these observations."""

import pytest
from wine import windows  # noqa: F401

OLDER = "14.29.30133"


@pytest.fixture
def installed(windows):  # noqa: F811
    windows.add_sdk()
    return windows, windows.add_visual_studio(toolsets=["14.44.35207", OLDER]), windows.add_cuda()


def ran_vcvars(machine):
    return any(call.startswith("vcvarsall") for call in machine.calls())


def test_a_whole_build_passes_and_runs_vcvars_only_outside_a_developer_prompt(installed):
    machine, studio, cuda = installed
    machine.prepend_path(studio.bin())
    assert cuda.compile("k.cu").status == 0
    assert ran_vcvars(machine)
    studio.activate()
    assert cuda.compile("-E", "k.cu").status == 0
    assert not ran_vcvars(machine)
    assert cuda.compile("--force-cl-env-setup", "-E", "k.cu").status == 0
    assert ran_vcvars(machine)


def test_ccbin_wins_over_path_and_makes_nvcc_run_vcvars_again(installed):
    machine, studio, cuda = installed
    studio.activate()
    assert cuda.compile("-ccbin", studio.bin(OLDER), "-E", "k.cu").status == 0
    calls = machine.calls()
    assert "vcvarsall x64" in [call.strip() for call in calls]
    assert calls[-1].startswith(studio.bin(OLDER))


def test_an_x86_compiler_stays_in_use_although_nvcc_runs_vcvars64(installed):
    machine, studio, cuda = installed
    machine.prepend_path(studio.bin(host="x86", target="x86"))
    cuda.compile("-E", "k.cu")
    calls = machine.calls()
    assert "vcvarsall x64" in [call.strip() for call in calls]
    assert calls[-1].startswith(studio.bin(host="x86", target="x86"))
