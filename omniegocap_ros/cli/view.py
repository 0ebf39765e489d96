"""`omniegocap view`: show a recording or a saved motion in the browser."""

import argparse
import asyncio
import contextlib
import threading
import webbrowser
from pathlib import Path

import numpy as np

from omniegocap_ros import api
from omniegocap_ros.cli.arguments import add_options, show_progress
from omniegocap_ros.cli.reconstruct import is_saved_motion, validate_saved_motion_options
from omniegocap_ros.cli.reporting import print_summary
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.server.motion_viewer import create_viewer_application, run_viewer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="a recording, or a saved motion (.npz), which has no point cloud"
    )
    parser.add_argument("--live", action="store_true", help="use the nodes' causal pipeline, not the offline one")
    parser.add_argument("--port", type=int, default=8080, help="the TCP port on 127.0.0.1 (default: %(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="print the URL without opening a browser")
    add_options(parser, api.Settings)


def run(args: argparse.Namespace) -> None:
    settings = api.Settings.from_values(vars(args))
    cloud_points = np.zeros((0, 3))
    if is_saved_motion(args.input):
        validate_saved_motion_options(settings, args.live)
        motion = api.load(args.input, settings.body_model)
    else:
        recording = api.read_source(args.input, settings, with_cloud=True)
        motion = api.reconstruct(recording, live=args.live, progress=show_progress, **vars(settings))
        if recording.get_clouds():
            tracking = OfflinePipeline(recording, settings).track_recording()
            cloud_points = tracking.calibrator.get_points() @ motion.T_output_input[:3, :3].T
    print_summary(args.input, motion)

    def open_page(url: str) -> None:
        print(f"Viewing at {url}; Ctrl-C stops.", flush=True)
        if not args.no_browser:
            # A text-mode browser blocks until it exits.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run_viewer(create_viewer_application(motion, cloud_points), args.port, open_page))
