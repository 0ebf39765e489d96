import pytest

from server_support import RunningService


@pytest.fixture(autouse=True)
def state_directory(tmp_path, monkeypatch):
    """Keep generated certificates out of the user's home directory."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state"


@pytest.fixture
def service():
    with RunningService() as running_service:
        yield running_service
