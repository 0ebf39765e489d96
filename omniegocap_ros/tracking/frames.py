"""The 30 Hz data types: resampled rows in tracker coordinates, and calibrated frames."""

import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body.skeleton import CUE_COUNT
from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE, Pose

SPREAD_GROWTH_M_PER_S = 1.0  # growth rate of a cue's spread while its last sample is extrapolated
STAMP_TOLERANCE_S = 1e-4  # stamps that differ by less are treated as equal
NO_RAY = (0.0, 0.0, 0.0)


class CueState(IntEnum):
    """Which components of a cue's pose are measured in a row."""

    UNSEEN = 0
    POSITION_ONLY = 1
    FULL_POSE = 2


@dataclass(slots=True)
class ResampledCue:
    """One wrist or ankle at a row's stamp, in the tracker's world frame and length unit."""

    state: CueState
    pose: Pose  # x y z qx qy qz qw; unmeasured components are those of the identity
    spread: float  # metres
    ray: Sequence[float]  # (3,) the camera ray; `NO_RAY` if there is none


@dataclass(slots=True)
class ResampledRow:
    """The head and the cues at one 30 Hz stamp, in the tracker's world frame and length unit."""

    stamp: float
    segment: int
    jumped: bool  # the tracker's world frame moved since the previous row
    head_pose: Pose  # x y z qx qy qz qw
    cues: list[ResampledCue]  # indexed by `Role`


class OutputRow(NamedTuple):
    """An entry of the stream that is needed for an output rate above 30 Hz."""

    row: ResampledRow  # unless `is_step`, `jumped` refers to the last step
    is_step: bool  # the row is on the network's 30 Hz grid; otherwise it is on the output's grid


UNSEEN_CUE = ResampledCue(state=CueState.UNSEEN, pose=IDENTITY_POSE, spread=0.0, ray=NO_RAY)

# Each struct has the memory layout of the dtype before it. Packing is faster than np.array on nested tuples.
CUE_DTYPE = np.dtype([("state", np.int8), ("pose", float, 7), ("spread", float), ("ray", float, 3)], align=True)
_CUE_STRUCT = struct.Struct("b 7d d 3d")
ROW_DTYPE = np.dtype(
    [
        ("stamp", float),
        ("segment", np.int64),
        ("jumped", bool),
        ("head_pose", float, 7),
        ("cues", CUE_DTYPE, CUE_COUNT),
    ],
    align=True,
)
_ROW_HEADER_STRUCT = struct.Struct("d q ? 7d")  # the fields before `cues`


def stack_rows(rows: Iterable[ResampledRow]) -> np.ndarray:
    """Return a structured array (T,) of `ROW_DTYPE`, with the field names of `ResampledRow`."""
    buffer = bytearray()
    for row in rows:
        buffer += _ROW_HEADER_STRUCT.pack(row.stamp, row.segment, row.jumped, *row.head_pose)
        for cue in row.cues:
            buffer += _UNSEEN_CUE_BYTES if cue is UNSEEN_CUE else _pack_cue(cue)
    return np.frombuffer(buffer, ROW_DTYPE)


def _pack_cue(cue: ResampledCue) -> bytes:
    return _CUE_STRUCT.pack(cue.state, *cue.pose, cue.spread, *cue.ray)


_UNSEEN_CUE_BYTES = _pack_cue(UNSEEN_CUE)


class CalibratedFrames(NamedTuple):
    """T frames in metres, with z up and the calibrated floor at z = 0. Includes the fields of `Observations`."""

    head_position: np.ndarray  # (T, 3)
    head_rotation: np.ndarray  # (T, 3, 3)
    cue_position: np.ndarray  # (T, 4, 3)
    cue_rotation: np.ndarray  # (T, 4, 3, 3)
    seen: np.ndarray  # (T, 4) the position is measured
    oriented: np.ndarray  # (T, 4) the rotation is measured
    spread: np.ndarray  # (T, 4)
    ray: np.ndarray  # (T, 4, 3)
    segment: np.ndarray  # (T,)
    floor_z: np.ndarray  # (T,) the height of the level floor that the wearer is on; 0 until ground tracking
    floor_known: np.ndarray  # (T,) `floor_z` is valid
    stamps: np.ndarray  # (T,)
    jumped: np.ndarray  # (T,) the tracker's world frame moved since the previous frame

    @classmethod
    def concatenate(cls, parts: Iterable["CalibratedFrames"]) -> "CalibratedFrames":
        """Join `parts` along the time axis."""
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def select_frames(self, indices: np.ndarray | slice) -> "CalibratedFrames":
        """Index every field along the time axis."""
        return CalibratedFrames(*(values[indices] for values in self))
