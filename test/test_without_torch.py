"""A base installation has no torch. These tests block its import, and that of the other extras, in a subprocess."""

import subprocess
import sys
from pathlib import Path

import pytest

import omniegocap_ros
from omniegocap_ros.model.config import NETWORK_SIZES
from omniegocap_ros.model.network import MotionDenoiser
from omniegocap_ros.model.weights import Weights
from omniegocap_ros.simulation.synthetic_recording import make_synthetic_recording
from support import write_bag

BLOCK_IMPORTS = """
import sys

class Blocker:
    def find_spec(self, name, *_):
        if name in ("torch", "onnx", "onnxscript", "open3d", "smplx"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Blocker())
from omniegocap_ros.cli.main import main
"""
# The packages that users' commands, the API and the nodes consist of.
USER_PACKAGES = ["calibration", "cli", "fusion", "messages", "nodes", "pipeline", "planning", "readers", "server"]
USER_PACKAGES += ["teleoperation", "tracking", "visualization", "writers"]
UPGRADE_STEP = 'pip install "omniegocap_ros[train]"'


@pytest.fixture(autouse=True)
def create_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_bag(tmp_path / "input.mcap", make_synthetic_recording(3))


def run_without_torch(script):
    result = subprocess.run([sys.executable, "-c", BLOCK_IMPORTS + script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


def test_user_modules_do_not_import_torch():
    root = Path(omniegocap_ros.__file__).parent
    paths = [path.relative_to(root.parent) for package in USER_PACKAGES for path in (root / package).rglob("*.py")]
    run_without_torch(f"""
for module in {[".".join(path.with_suffix("").parts) for path in paths]}:
    try:
        __import__(module)
    except ModuleNotFoundError as error:  # ROS may be absent
        assert error.name not in ("torch", "open3d"), module
""")


def test_commands_run_without_torch(tmp_path):
    commands = [
        "inspect input.mcap",
        "calibrate input.mcap -o calibration.yaml",
        *(f"reconstruct input.mcap -o offline.{extension}" for extension in ("npz", "csv", "bvh", "glb", "mcap")),
        "reconstruct input.mcap --steps 2 -o sampled.npz",
        "reconstruct input.mcap --live --steps 2 -o live.npz",
    ]
    run_without_torch(f"for command in {commands}: assert main(command.split()) == 0, command")
    assert (tmp_path / "live.npz").exists()


def test_other_network_size_names_the_upgrade_step(tmp_path):
    Weights.from_network(MotionDenoiser(NETWORK_SIZES["tiny"])).save(tmp_path / "tiny.safetensors")
    result = run_without_torch("assert main('reconstruct input.mcap --weights tiny.safetensors -o a.npz'.split()) == 1")
    assert "width=32" in result.stderr
    assert UPGRADE_STEP in result.stderr


def test_training_commands_name_the_upgrade_step():
    commands = ["train corpus.npz -o run", "prepare mocap -o corpus.npz", "evaluate corpus.npz", "benchmark"]
    result = run_without_torch(f"for command in {commands}: assert main(command.split()) == 1, command")
    assert result.stderr.count(UPGRADE_STEP) == len(commands)
