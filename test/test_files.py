import errno
import signal
import subprocess
import sys

import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import read_yaml, write_atomically

SIGNAL_SCRIPT = """
import pathlib, signal, sys
from omniegocap_ros.files import write_atomically
with write_atomically(pathlib.Path(sys.argv[1])) as path:
    path.write_text("partial")
    signal.raise_signal(int(sys.argv[2]))
"""


def write_text(path, text):
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(text)


@pytest.fixture
def existing_path(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("original")
    return path


def test_write_follows_a_symlink_and_keeps_the_mode(tmp_path, existing_path):
    existing_path.chmod(0o640)
    (tmp_path / "link.txt").symlink_to("a.txt")
    write_text(tmp_path / "link.txt", "new")
    assert (tmp_path / "link.txt").is_symlink()
    assert existing_path.read_text() == "new"
    assert existing_path.stat().st_mode & 0o777 == 0o640


def test_write_protected_file_is_not_replaced(existing_path):
    existing_path.chmod(0o444)
    with pytest.raises(InputError, match="a.txt.*write-protected"):
        write_text(existing_path, "new")
    assert existing_path.read_text() == "original"


def test_write_error_names_the_output(existing_path):
    with pytest.raises(OSError, match="a.txt: File too large") as error, write_atomically(existing_path):
        raise OSError(errno.EFBIG, "File too large")
    assert error.value.errno == errno.EFBIG
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGHUP])
def test_termination_leaves_no_temporary_file(tmp_path, existing_path, signal_number):
    command = [sys.executable, "-c", SIGNAL_SCRIPT, existing_path, str(int(signal_number))]
    process = subprocess.run(command, preexec_fn=lambda: signal.signal(signal_number, signal.SIG_DFL))
    assert process.returncode == -signal_number
    assert list(tmp_path.iterdir()) == [existing_path]
    assert existing_path.read_text() == "original"


@pytest.mark.parametrize("text", ["a: {b: 1}\na: {c: 2}", "a:\n  b: 1\n  'b': 2", "a: [{b: 1, b: 2}]"])
def test_duplicate_yaml_key_is_rejected(existing_path, text):
    existing_path.write_text(text)
    with pytest.raises(InputError, match="a.txt has the key '[ab]' twice, in lines"):
        read_yaml(existing_path, {"a"})


def test_yaml_key_may_override_a_merged_key(existing_path):
    existing_path.write_text("a: &base {x: 1, y: 1}\nb: {<<: *base, x: 2}")
    assert read_yaml(existing_path, {"a", "b"})["b"] == {"x": 2, "y": 1}
