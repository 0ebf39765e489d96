"""Constructed head paths and calibrations, for the tests of plausibility and ground tracking."""

import numpy as np

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.tracking.frames import CalibratedFrames


def make_calibration(height=1.7, method="given"):
    return Calibration(
        device="generic",
        input_frame="odom",
        T_output_input=np.eye(4),
        R_device_head=np.eye(3),
        head_offset=np.zeros(3),
        floor=0.0,
        height=height,
        method=method,
    )


def make_path(*stages, has_gait=True):
    """Return frames of an upright head that moves along +x. A stage is (duration in s, speed in m/s, final head z)."""
    speeds = np.concatenate([np.full(round(30 * duration), speed) for duration, speed, _ in stages])
    stamps = np.arange(len(speeds)) / 30
    stage_ends = np.cumsum([0] + [duration for duration, _, _ in stages])
    z = np.interp(stamps, stage_ends, [stages[0][2]] + [stage[2] for stage in stages])
    if has_gait:
        z -= 0.015 * (1 + np.sin(2 * np.pi * 1.8 * stamps)) * (speeds > 0)
    count = len(stamps)
    head_position = np.column_stack([speeds.cumsum() / 30, np.zeros(count), z])
    seen = np.zeros((count, 4), bool)
    return CalibratedFrames(
        head_position=head_position,
        head_rotation=np.tile(np.eye(3), (count, 1, 1)),
        cue_position=np.repeat(head_position[:, None], 4, 1),
        cue_rotation=np.tile(np.eye(3), (count, 4, 1, 1)),
        seen=seen,
        oriented=seen,
        spread=np.full((count, 4), 0.01),
        ray=np.zeros((count, 4, 3)),
        segment=np.zeros(count, int),
        floor_z=np.zeros(count),
        floor_known=np.ones(count, bool),
        stamps=stamps,
        jumped=np.zeros(count, bool),
    )
