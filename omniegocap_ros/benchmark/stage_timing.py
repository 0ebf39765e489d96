"""The run time of `omniegocap reconstruct`, and of each reader, stage and writer, on a synthetic recording."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from rosbags.convert import convert

from omniegocap_ros import api
from omniegocap_ros.benchmark.timing import Measurements, measure_duration
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.messages.playback import iterate_playback_messages
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.simulation.synthetic_recording import make_synthetic_recording
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.writers.mcap_bag import write_messages

HEAD_RATE_HZ = 200
HAND_RATE_HZ = 60
_MAX_ANIMATION_DURATION_S = 10  # rendering time per frame is constant, so longer inputs add no information
_MAX_REPEATED_DURATION_S = 60  # longer inputs are timed once
_REPEAT_COUNT = 3
_COMMAND_ARGUMENTS = ("-m", "omniegocap_ros")
# A child process inherits its parent's peak memory, so this small intermediate process starts the command.
_USAGE_SCRIPT = """
import resource, subprocess, sys, time
start_time = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start_time, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class _CommandUsage(NamedTuple):
    wall_time_s: float
    cpu_time_s: float
    peak_memory_mb: float


def measure_stages(directory: Path, duration_s: float, baseline_frame_time_s: float) -> Measurements:
    """Time each stage on a recording of `duration_s`. Input and output files are written to `directory`."""
    input_paths = _write_inputs(directory, duration_s)
    motion_path = directory / "motion.npz"
    settings = api.Settings()
    repeat_count = _REPEAT_COUNT if duration_s < _MAX_REPEATED_DURATION_S else 1
    measurements = {}

    for command in ("reconstruct", "reconstruct --live"):
        arguments = [*command.split(), str(input_paths["mcap"]), "-o", str(motion_path)]
        usage = _measure_interpreter([*_COMMAND_ARGUMENTS, *arguments])
        baseline_time_s = duration_s * FPS * baseline_frame_time_s
        measurements[f"`{command}`, s"] = usage.wall_time_s
        measurements[f"`{command}`, peak MB"] = usage.peak_memory_mb
        measurements[f"`{command}`, CPU time over the baseline's"] = usage.cpu_time_s / baseline_time_s

    for format_name, path in input_paths.items():
        measurements[f"Read {format_name}, s"] = measure_duration(
            partial(api.read_source, path, settings), repeat_count
        )

    pipeline = OfflinePipeline(api.read_source(input_paths["mcap"], settings), settings)
    measurements["Track, s"] = measure_duration(pipeline.track_recording, repeat_count)
    calibrate = partial(pipeline.calibrate_recording, pipeline.track_recording())
    measurements["Calibrate and check plausibility, s"] = measure_duration(calibrate, _REPEAT_COUNT)

    motion = api.load(motion_path)
    extensions = ["npz", "csv", "bvh", "glb", "mcap"]
    if duration_s <= _MAX_ANIMATION_DURATION_S:
        extensions += ["gif", "mp4"]
    for extension in extensions:
        save_motion = partial(api.save, motion, directory / f"output.{extension}")
        try:
            measurements[f"Write {extension}, s"] = measure_duration(save_motion, repeat_count)
        except api.InputError as error:  # an optional dependency is missing
            print(f"The {extension} writer was not measured: {error}", file=sys.stderr)
    return measurements


def measure_startup(recording_path: Path, directory: Path) -> Measurements:
    """Time `omniegocap reconstruct` on `recording_path`, the demo bag, and the import of numpy and scipy.spatial."""
    commands = {
        "`reconstruct` of the 14 s demo bag, s": [
            *_COMMAND_ARGUMENTS,
            *("reconstruct", str(recording_path), "-o", str(directory / "demo.npz")),
        ],
        "Import numpy and scipy.spatial, s": ["-c", "import numpy, scipy.spatial"],
    }
    return {
        name: median(_measure_interpreter(arguments).wall_time_s for _ in range(_REPEAT_COUNT))
        for name, arguments in commands.items()
    }


def _write_inputs(directory: Path, duration_s: float) -> dict[str, Path]:
    """Write one synthetic recording in every input format, and return the paths by format name."""
    paths = {
        "mcap": directory / "input.mcap",
        "sqlite3": directory / "sqlite",
        "ROS 1": directory / "input.bag",
        "CSV": directory / "input.csv",
        "TUM": directory / "input.txt",
        "Aria": directory / "aria",
    }
    recording = make_synthetic_recording(duration_s, HEAD_RATE_HZ, HAND_RATE_HZ)
    write_messages(iterate_playback_messages(recording), paths["mcap"])
    for format_name in ("sqlite3", "ROS 1"):
        convert(
            srcs=[paths["mcap"]],
            dst=paths[format_name],
            dst_storage="sqlite3",
            dst_version=8,
            compress=None,
            compress_mode="file",
            default_typestore=None,
            typestore=None,
            exclude_topics=(),
            include_topics=(),
            exclude_msgtypes=(),
            include_msgtypes=(),
        )

    head_samples = recording.get_samples(Role.HEAD)
    write_csv = partial(np.savetxt, fmt="%.6f", delimiter=",", comments="")
    write_csv(paths["CSV"], head_samples, header="time,x,y,z,qx,qy,qz,qw")
    np.savetxt(paths["TUM"], head_samples, fmt="%.6f")

    aria_samples = head_samples.copy()
    aria_samples[:, 0] *= 1e6  # seconds to microseconds
    pose_columns = [f"{component}_world_device" for component in ("tx", "ty", "tz", "qx", "qy", "qz", "qw")]
    aria_header = ",".join(["tracking_timestamp_us", *pose_columns])
    paths["Aria"].mkdir()
    write_csv(paths["Aria"] / "closed_loop_trajectory.csv", aria_samples, header=aria_header)
    return paths


def _measure_interpreter(arguments: list[str]) -> _CommandUsage:
    """Run Python with `arguments` in a new process, on one thread."""
    command = [sys.executable, "-c", _USAGE_SCRIPT, sys.executable, *arguments]
    output = subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "1"})
    wall_time_s, cpu_time_s, peak_memory_kb = map(float, output.split())
    return _CommandUsage(wall_time_s=wall_time_s, cpu_time_s=cpu_time_s, peak_memory_mb=peak_memory_kb / 1024)
