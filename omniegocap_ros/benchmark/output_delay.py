"""The delay from motion to the live output, by cross-correlation. It is simulated, so it excludes the CPU time."""

from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline

from omniegocap_ros.benchmark.timing import Measurements
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.recording import Recording

INPUT_RATE_HZ = 90
_RESOLUTION_S = 0.001
_MAX_DELAY_SAMPLES = 100
_VELOCITY_INTERVAL_SAMPLES = 100  # a multiple of both output intervals, so that holding a body adds no ripple
_CONVERGENCE_SAMPLES = 400
_WARM_UP_S = 3.0  # the first bodies wait for the confirmation of wear


class _Output(NamedTuple):
    motion: Motion
    output_times: np.ndarray  # (T,) the stamp of the sample that completed each frame


def measure_output_delay() -> Measurements:
    """Measure how far the newest body lags the motion, which is the 30 Hz result at its own stamps."""
    recording = make_synthetic_recording(head_rate=INPUT_RATE_HZ, hand_rate=INPUT_RATE_HZ)
    outputs = {rate_hz: _run_pipeline(recording, rate_hz) for rate_hz in (sk.FPS, INPUT_RATE_HZ)}
    reference = outputs[sk.FPS].motion
    times = np.arange(reference.stamps[0] + _WARM_UP_S, reference.stamps[-1], _RESOLUTION_S)
    reference_joints = CubicSpline(reference.stamps, reference.joints)(times)
    is_wrist_seen = np.interp(times, reference.stamps, reference.observed[:, 1]) == 1
    signals = {
        "the head": ([sk.HEAD], slice(None)),
        "a tracked wrist": (sk.WRISTS[1:], _select_tracked_interval(is_wrist_seen)),
        "untracked ankles": (sk.ANKLES, slice(None)),
    }
    measurements = {}
    for rate_hz, (motion, output_times) in outputs.items():
        held_joints = motion.joints[np.searchsorted(output_times, times, "right") - 1]
        for name, (joints, interval) in signals.items():
            delay_s = estimate_delay(reference_joints[interval, joints], held_joints[interval, joints])
            measurements[f"Delay of {name} at `output_rate` {rate_hz}, ms"] = 1000 * delay_s
    return measurements


def estimate_delay(reference: np.ndarray, delayed: np.ndarray) -> float:
    """Return the lag in seconds that maximises the correlation of the velocities of two signals (N, ...) at 1 kHz."""
    reference_velocity, delayed_velocity = (
        values[_VELOCITY_INTERVAL_SAMPLES:] - values[:-_VELOCITY_INTERVAL_SAMPLES] for values in (reference, delayed)
    )
    window = reference_velocity[:-_MAX_DELAY_SAMPLES]
    shifted_windows = [delayed_velocity[lag : lag + len(window)] for lag in range(_MAX_DELAY_SAMPLES)]
    correlations = [np.vdot(window, shifted) / np.linalg.norm(shifted) for shifted in shifted_windows]
    return _RESOLUTION_S * int(np.argmax(correlations))


def _select_tracked_interval(is_seen: np.ndarray) -> slice:
    """Return the longest interval in which a cue is seen, after its joint has converged to it."""
    interval = max(find_segment_slices(is_seen.astype(int)), key=lambda run: is_seen[run].sum())
    return slice(interval.start + _CONVERGENCE_SAMPLES, interval.stop)


def _run_pipeline(recording: Recording, rate_hz: int) -> _Output:
    pipeline = LivePipeline.from_settings(Settings(floor=FLOOR_Z_M, output_rate=rate_hz))
    motions = []
    output_times = []
    for event in recording.iterate_events():
        _, stamp, _ = event
        for motion in pipeline.process_event(event).motions:
            motions.append(motion)
            output_times.append(stamp)
    return _Output(motion=Motion.concatenate(motions), output_times=np.array(output_times))
