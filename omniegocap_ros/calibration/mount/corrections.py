"""Corrections of the preset's offsets and tilt: their record, their effect on frames, and their description."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.calibration.mount.hand_features import HAND_MIRROR_SIGNS
from omniegocap_ros.files import validate_keys
from omniegocap_ros.geometry.vectors import validate_offset
from omniegocap_ros.tracking.frames import CalibratedFrames

HEAD_OFFSET = "head_offset"  # metres on the head's axes, added to the head's position
HEAD_TILT = "head_tilt"  # a rotation vector in radians on the head's axes, appended to the head's rotation
HAND_OFFSET = "hand_offset"  # metres on the left hand's axes, added to its position; the right hand mirrors it
CORRECTION_NAMES = (HEAD_OFFSET, HEAD_TILT, HAND_OFFSET)
MAX_TILT_RAD = math.pi / 2


class Correction(NamedTuple):
    """An estimated change of one preset value. The default changes nothing, and is not based on any motion."""

    value: tuple[float, ...] = (0.0, 0.0, 0.0)
    radius95: float = math.inf  # the 95% bound on the norm of the remaining error; 0 if there is no sign of an error


Corrections = dict[str, Correction]  # by name; a value that the user has given has no entry


def apply_corrections(frames: CalibratedFrames, corrections: Corrections) -> CalibratedFrames:
    """Return `frames` with the head and the wrists moved by `corrections`."""
    values = {name: correction.value for name, correction in corrections.items() if any(correction.value)}
    if HEAD_OFFSET in values:
        frames = frames._replace(head_position=frames.head_position + frames.head_rotation @ values[HEAD_OFFSET])
    if HEAD_TILT in values:
        frames = frames._replace(
            head_rotation=frames.head_rotation @ Rotation.from_rotvec(values[HEAD_TILT]).as_matrix()
        )
    if HAND_OFFSET in values:
        offsets = HAND_MIRROR_SIGNS * values[HAND_OFFSET]
        cue_position = frames.cue_position.copy()
        cue_position[:, :2] += (frames.cue_rotation[:, :2] @ offsets[..., None])[..., 0]
        frames = frames._replace(cue_position=cue_position)
    return frames


def remove_tilt_correction(frames: CalibratedFrames, corrections: Corrections) -> CalibratedFrames:
    """Return corrected `frames` with the head's rotation as the preset defines it."""
    tilt = corrections.get(HEAD_TILT, Correction()).value
    return apply_corrections(frames, {HEAD_TILT: Correction(value=tuple(-angle for angle in tilt))})


def describe_corrections(corrections: Corrections) -> list[str]:
    """Return one line for each correction that has been estimated."""
    lines = []
    for name, (value, radius95) in corrections.items():
        if radius95 == math.inf:
            continue
        if name == HEAD_TILT:
            roll_deg, pitch_deg, _ = np.degrees(value)
            change = f"roll {roll_deg:+.0f}°, pitch {pitch_deg:+.0f}°"
            bound = f"{math.degrees(radius95):.0f}°"
        else:
            change = "forward {:+.3f}, left {:+.3f}, up {:+.3f} m".format(*value)
            bound = f"{radius95:.2f} m"
        text = f"the preset's, corrected by {change}" if any(value) else "the preset's"
        certainty = f"uncertain by {bound}" if radius95 else "not contradicted by the motion"
        lines.append(f"{name.replace('_', ' ')}: {text} ({certainty})")
    return lines


def serialize_corrections(corrections: Corrections) -> dict[str, Any]:
    """Return `corrections` as plain data for a YAML file."""
    return {name: {"value": list(value), "radius95": radius95} for name, (value, radius95) in corrections.items()}


def parse_corrections(content: Any) -> Corrections:
    """Validate the result of `serialize_corrections`. Raises `KeyError`, `TypeError` or `ValueError`."""
    corrections = {}
    for name, entry in validate_keys(content, set(CORRECTION_NAMES), "`corrections`").items():
        entry = validate_keys(entry, set(Correction._fields), f"`corrections.{name}`")
        value = np.array(entry["value"], float)
        if name != HEAD_TILT:
            validate_offset(entry["value"], f"corrections.{name}.value")
        elif value.shape != (3,) or not np.linalg.norm(value) <= MAX_TILT_RAD:
            raise ValueError(
                f"corrections.{name}.value is {entry['value']}, but must be three numbers in radians with a norm of "
                f"at most {MAX_TILT_RAD:.2f}"
            )
        radius95 = float(entry["radius95"])
        if not radius95 >= 0:
            raise ValueError(f"corrections.{name}.radius95 is {radius95}, but must be at least 0")
        corrections[name] = Correction(value=tuple(value.tolist()), radius95=radius95)
    return corrections
