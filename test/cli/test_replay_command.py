import subprocess
import sys

from support import compute_distance, require_ros, write_bag

require_ros()

from omniegocap_ros import api
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording


def test_replay_saves_the_motion_that_the_nodes_publish(tmp_path):
    bag_path = write_bag(tmp_path / "input.mcap", make_synthetic_recording(3), {"head/odom": "vio/odom"})
    arguments = ["replay", bag_path, "--head-topic=/vio/odom", f"--output={tmp_path / 'motion.npz'}"]
    with run_nodes(["calibration", "reconstruction"], "replay_command", floor=FLOOR_Z_M):
        command = [sys.executable, "-m", "omniegocap_ros", *arguments, "--ros-args", "-r", "__ns:=/replay_command"]
        subprocess.run(command, check=True, timeout=120)
    actual = api.load(tmp_path / "motion.npz")
    expected = api.reconstruct(bag_path, live=True, floor=FLOOR_Z_M)
    assert len(actual.stamps) > 0.8 * len(expected.stamps)
    assert compute_distance(actual.joints[-1], expected.joints[-1]).mean() < 0.03
