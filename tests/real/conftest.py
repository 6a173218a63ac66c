"""Fixtures and options shared by the tests that use real tools."""

import os

import pytest

pytest.register_assert_rewrite("harness")

from harness import STEPS, Machine, program_under_test  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the variations marked thorough")
    parser.addoption("--steps", default=",".join(STEPS), help="the steps of each case to run (default: %(default)s)")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def fail_skip_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    fail_skip_in_ci((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    fail_skip_in_ci((yield).get_result())


@pytest.fixture(scope="session")
def cudadoctor():
    """The path of the Linux program under test."""
    return program_under_test()


@pytest.fixture
def machine(tmp_path):
    """A private machine with GCC 12, no CUDA, and an almost empty environment."""
    with Machine(tmp_path) as made:
        yield made
