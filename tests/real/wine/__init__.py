"""Windows machines under Wine. A test module gets one with `from wine import windows  # noqa: F401`."""

import pytest

from .machine import Machine
from .prefix import Prefix


@pytest.fixture
def windows(tmp_path_factory):
    """A bare Windows: no Visual Studio, no SDK and no CUDA."""
    machine = Machine(Prefix.shared(tmp_path_factory))
    yield machine
    machine.remove()
