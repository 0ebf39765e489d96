"""omniegocap demo"""

import argparse
from pathlib import Path

from omniegocap_ros import api
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.nodes.processes import get_ros_import_error, isolate_ros_domain, run_nodes

DEMO_RECORDING_PATH = Path(__file__).parents[1] / "demo.mcap"  # tools/make_demo_recording.py writes it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path("out"), help="a folder (default: %(default)s)")


def run(args: argparse.Namespace) -> None:
    recording = api.read_source(DEMO_RECORDING_PATH, api.Settings())
    if missing := get_ros_import_error():
        print(f"ROS 2 is not available ({missing}), so this runs the offline path.")
        motion: api.Motion | None = api.reconstruct(recording)
    else:
        from omniegocap_ros.nodes.replay_node import replay_recording

        print(f"Playing {DEMO_RECORDING_PATH} through calibration_node and reconstruction_node.", flush=True)
        isolate_ros_domain()
        with run_nodes(["calibration", "reconstruction"]):
            motion = replay_recording(recording, body=load_open_body())
    for name in ("demo.npz", "demo.gif"):
        if motion:
            print("Wrote", *api.save(motion, args.output / name), f"({len(motion.stamps)} frames)")
