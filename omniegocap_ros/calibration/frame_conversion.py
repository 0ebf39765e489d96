"""Conversion between tracker coordinates and calibrated coordinates."""

import numpy as np

from omniegocap_ros.body.skeleton import CUE_COUNT
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.geometry.quaternions import to_rotation_matrices
from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.tracking.cue_buffer import CueSample
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.events import FusedCues
from omniegocap_ros.tracking.frames import NO_RAY, CalibratedFrames, CueState, ResampledRow
from omniegocap_ros.tracking.resampler import Resampler

_MIN_SPREAD_M = 1e-3
_ROWS_PER_BLOCK = 4096  # bounds the memory of intermediate arrays
_ZERO_QUATERNION = (0.0, 0.0, 0.0, 0.0)  # marks a position-only sample

# The conversion of each of the four cues and of the head is an affine map of these columns.
_ROTATION = slice(0, 9)
_POSITION = slice(9, 12)
_RAY = slice(12, 15)
_COLUMN_COUNT = 15
_ZERO_ROTATION = (0.0,) * 9  # so that no offset, here or in a correction, moves a cue that has no rotation


class FrameConverter:
    """Applies `calibration` and the cue mounts of `device` to rows."""

    def __init__(self, calibration: Calibration, device: DevicePreset) -> None:
        self._cue_oriented = device.cue_oriented
        R_output_input = calibration.R_output_input
        axes = np.concatenate([device.cue_axes, calibration.R_device_head[None]])
        offsets = np.concatenate([device.cue_offsets, calibration.head_offset[None]])
        rotation_maps = np.einsum("ia,nbj->nabij", R_output_input, axes).reshape(-1, 9, 3, 3)
        self._matrices = np.zeros((CUE_COUNT + 1, _COLUMN_COUNT + 1, _COLUMN_COUNT))  # the last row is the translation
        self._matrices[:, _ROTATION, _ROTATION] = rotation_maps.reshape(-1, 9, 9)
        self._matrices[:, _ROTATION, _POSITION] = np.einsum("nkij,nj->nki", rotation_maps, offsets)
        self._matrices[:, _POSITION, _POSITION] = calibration.T_output_input[:3, :3].T
        self._matrices[:, -1, _POSITION] = 0, 0, -calibration.floor
        self._matrices[:, _RAY, _RAY] = R_output_input.T

    def convert_rows(self, rows: np.ndarray) -> CalibratedFrames:
        """Convert `rows` (T,) of `ROW_DTYPE`."""
        if len(rows) > _ROWS_PER_BLOCK:
            blocks = [rows[start : start + _ROWS_PER_BLOCK] for start in range(0, len(rows), _ROWS_PER_BLOCK)]
            return CalibratedFrames.concatenate(map(self.convert_rows, blocks))
        cues = rows["cues"]
        has_rotation = cues["state"] == CueState.FULL_POSE.value
        poses = np.concatenate([cues["pose"], rows["head_pose"][:, None]], 1)
        inputs = np.ones((len(rows), CUE_COUNT + 1, _COLUMN_COUNT + 1))
        inputs[..., _ROTATION] = to_rotation_matrices(poses[..., 3:]).reshape(-1, CUE_COUNT + 1, 9)
        inputs[:, :CUE_COUNT, _ROTATION][~has_rotation] = _ZERO_ROTATION
        inputs[..., _POSITION] = poses[..., :3]
        inputs[:, :CUE_COUNT, _RAY] = cues["ray"]
        return self._build_frames(
            np.ascontiguousarray((inputs.swapaxes(0, 1) @ self._matrices).swapaxes(0, 1)),
            seen=cues["state"] != CueState.UNSEEN.value,
            oriented=has_rotation & self._cue_oriented,
            spread=np.maximum(cues["spread"], _MIN_SPREAD_M),
            segment=rows["segment"].copy(),
            floor_z=np.zeros(len(rows)),
            floor_known=np.ones(len(rows), bool),
            stamps=rows["stamp"].copy(),
            jumped=rows["jumped"].copy(),
        )

    def convert_row(self, row: ResampledRow) -> CalibratedFrames:
        """Convert one row, in under half the time of `convert_rows`."""
        inputs: list[float] = []
        seen = []
        oriented = []
        spreads = []
        for cue, is_oriented in zip(row.cues, self._cue_oriented.tolist(), strict=True):
            has_rotation = cue.state == CueState.FULL_POSE
            rotation = _compute_flat_rotation(cue.pose) if has_rotation else _ZERO_ROTATION
            inputs += (*rotation, *cue.pose[:3], *cue.ray, 1.0)
            seen.append(cue.state != CueState.UNSEEN)
            oriented.append(has_rotation and is_oriented)
            spreads.append(max(cue.spread, _MIN_SPREAD_M))
        inputs += (*_compute_flat_rotation(row.head_pose), *row.head_pose[:3], *NO_RAY, 1.0)
        outputs = np.array(inputs).reshape(CUE_COUNT + 1, 1, -1) @ self._matrices
        flags = np.array([[*seen, *oriented, True, row.jumped]])
        values = np.array([[*spreads, 0.0, row.stamp]])
        return self._build_frames(
            outputs.reshape(1, CUE_COUNT + 1, -1),
            seen=flags[:, :CUE_COUNT],
            oriented=flags[:, CUE_COUNT:-2],
            spread=values[:, :CUE_COUNT],
            segment=np.array([row.segment]),
            floor_z=values[:, -2],
            floor_known=flags[:, -2],
            stamps=values[:, -1],
            jumped=flags[:, -1],
        )

    @staticmethod
    def _build_frames(outputs: np.ndarray, **fields: np.ndarray) -> CalibratedFrames:
        rotations = outputs[..., _ROTATION].reshape(-1, CUE_COUNT + 1, 3, 3)
        return CalibratedFrames(
            head_position=outputs[:, CUE_COUNT, _POSITION],
            head_rotation=rotations[:, CUE_COUNT],
            cue_position=outputs[:, :CUE_COUNT, _POSITION],
            cue_rotation=rotations[:, :CUE_COUNT],
            ray=outputs[:, :CUE_COUNT, _RAY],
            **fields,
        )


def convert_rows_to_frames(rows: np.ndarray, calibration: Calibration, device: DevicePreset) -> CalibratedFrames:
    """Apply `calibration` and the cue mounts of `device` to `rows` (T,) of `ROW_DTYPE`."""
    return FrameConverter(calibration, device).convert_rows(rows)


def _compute_flat_rotation(pose: Pose) -> tuple[float, ...]:
    """Return the rotation matrix of `pose`, in row-major order."""
    _, _, _, x, y, z, w = pose
    scale = 2 / (x * x + y * y + z * z + w * w)
    return (
        *(1 - scale * (y * y + z * z), scale * (x * y - z * w), scale * (x * z + y * w)),
        *(scale * (x * y + z * w), 1 - scale * (x * x + z * z), scale * (y * z - x * w)),
        *(scale * (x * z - y * w), scale * (y * z + x * w), 1 - scale * (x * x + y * y)),
    )


def add_fused_cues(resampler: Resampler, cues: FusedCues, calibration: Calibration) -> None:
    """Convert `cues` from the head frame to the head tracker's frame and unit, and add them to `resampler`."""
    positions = (cues.position + calibration.head_offset) @ calibration.R_device_head.T / calibration.scale
    rays = cues.ray @ calibration.R_device_head.T
    for index in np.flatnonzero(cues.seen & np.isfinite(rays).all(1) & np.isfinite(cues.spread)):
        pose = [*positions[index].tolist(), *_ZERO_QUATERNION]
        cue_buffer = resampler.cue_buffers[index]
        # Repeats are valid here, because a stationary limb projects to the same pixel.
        if cue_buffer.validate_sample(cues.stamp, pose, resampler.latest_stamp, allow_repeat=True):
            spread = float(cues.spread[index])
            cue_buffer.add_sample(
                CueSample(stamp=cues.stamp, pose=pose, head_relative=True, spread=spread, ray=rays[index].tolist())
            )
