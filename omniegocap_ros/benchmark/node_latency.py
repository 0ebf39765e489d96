"""The latency, CPU load and memory use of the node processes, over DDS. Requires Linux."""

import os
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np

from omniegocap_ros.benchmark.stage_timing import HAND_RATE_HZ, HEAD_RATE_HZ
from omniegocap_ros.benchmark.timing import Measurements
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.base import run_until_interrupted
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.nodes.replay_node import ReplayNode
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S

_NODE_NAMES = ["calibration", "reconstruction"]
_WARMUP_FRAMES = FPS
_MEMORY_PLAYBACK_RATE = 5  # relative to real time
_MEMORY_WARMUP_FRACTION = 0.1
# Indices among the fields of /proc/PID/stat that follow the command name; see proc_pid_stat(5).
_USER_TICKS_INDEX = 11
_SYSTEM_TICKS_INDEX = 12
_RESIDENT_PAGES_INDEX = 21


class _ProcessUsage(NamedTuple):
    cpu_time_s: float
    resident_mb: float


def _read_process_usage(pid: int) -> _ProcessUsage:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    cpu_ticks = int(fields[_USER_TICKS_INDEX]) + int(fields[_SYSTEM_TICKS_INDEX])
    resident_bytes = int(fields[_RESIDENT_PAGES_INDEX]) * os.sysconf("SC_PAGE_SIZE")
    return _ProcessUsage(cpu_time_s=cpu_ticks / os.sysconf("SC_CLK_TCK"), resident_mb=resident_bytes / 2**20)


def measure_node_latency(duration_s: float = 30) -> Measurements:
    """Measure the delay from publishing the head sample that completes a frame to receiving its `body/state`."""
    namespace = "latency_benchmark"
    with run_until_interrupted(), run_nodes(_NODE_NAMES, namespace, floor=FLOOR_Z_M) as processes:
        recording = make_synthetic_recording(duration_s, HEAD_RATE_HZ, HAND_RATE_HZ)
        replay_node = ReplayNode(recording, record_output=True, namespace=namespace, is_paced=False)
        replay_node.wait_for_nodes()
        reconstruction_pid = processes[_NODE_NAMES.index("reconstruction")].pid
        initial_cpu_time_s = _read_process_usage(reconstruction_pid).cpu_time_s
        replay_node.play_samples()
        cpu_time_s = _read_process_usage(reconstruction_pid).cpu_time_s - initial_cpu_time_s

        sample_stamps, publish_times = np.array(replay_node.published_head_samples).T
        states = replay_node.received_states[_WARMUP_FRAMES:]
        if len(states) < 2:
            raise TimeoutError(
                f"The nodes published only {len(replay_node.received_states)} frames in {duration_s:g} s, and the "
                f"latency measurement requires at least {_WARMUP_FRAMES + 2}. Check their log and the CPU load."
            )
        receive_times = np.array([receive_time for receive_time, _ in states])
        frame_stamps = np.array(
            [ros.get_stamp_seconds(ros.deserialize_message(serialized, ros.BODY_STATE)) for _, serialized in states]
        )
        sample_indices = sample_stamps.searchsorted(frame_stamps - STAMP_TOLERANCE_S)
        latencies_ms = 1000 * (receive_times - publish_times[sample_indices])
        return {
            "Output rate, Hz": float(1 / np.diff(receive_times).mean()),
            "`reconstruction_node` CPU load, % of a core": 100 * cpu_time_s / duration_s,
            "Median latency, ms": float(np.median(latencies_ms)),
            "99th percentile latency, ms": float(np.percentile(latencies_ms, 99)),
        }
    raise KeyboardInterrupt  # run_until_interrupted suppressed it, and the measurement is incomplete


def measure_node_memory(duration_s: float) -> Measurements:
    """Measure each node's resident memory after 10% and after all of `duration_s` of accelerated input."""
    namespace = "memory_benchmark"
    measurements: Measurements = {}
    with run_until_interrupted(), run_nodes(_NODE_NAMES, namespace) as processes:

        def record_memory(input_time_s: float) -> None:
            for name, process in zip(_NODE_NAMES, processes, strict=True):
                resident_mb = _read_process_usage(process.pid).resident_mb
                measurements[f"`{name}_node` memory after {input_time_s:g} s of input, MB"] = resident_mb

        replay_node = ReplayNode(make_synthetic_recording(duration_s), record_output=True, namespace=namespace)
        replay_node.wait_for_nodes()
        warmup_s = _MEMORY_WARMUP_FRACTION * duration_s
        timer = threading.Timer(warmup_s / _MEMORY_PLAYBACK_RATE, record_memory, [warmup_s])
        timer.daemon = True
        timer.start()
        replay_node.play_samples(_MEMORY_PLAYBACK_RATE)
        record_memory(duration_s)
        measurements[f"Frames received at {_MEMORY_PLAYBACK_RATE}x real time"] = len(replay_node.received_states)
        return measurements
    raise KeyboardInterrupt  # run_until_interrupted suppressed it, and the measurement is incomplete
