"""CSV writer for joint positions."""

from pathlib import Path

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion


def write_csv(motion: Motion, path: Path) -> None:
    """Write one row per frame: stamp, segment, each joint's position and `radius95` in metres, and the cue flags."""
    joint_columns = [f"{joint}_{field}" for joint in sk.JOINT_NAMES for field in ("x", "y", "z", "radius95")]
    cue_columns = [f"{cue}_observed" for cue in sk.CUE_NAMES]
    header = ["stamp", "segment", *joint_columns, *cue_columns]
    column_formats = ["%.6f", "%d"] + ["%.5f"] * len(joint_columns) + ["%d"] * len(cue_columns)
    joint_values = np.concatenate([motion.joints, motion.radius95[..., None]], axis=-1).reshape(len(motion.stamps), -1)
    table = np.column_stack([motion.stamps, motion.segment, joint_values, motion.observed])
    np.savetxt(path, table, fmt=column_formats, delimiter=",", header=",".join(header), comments="")
