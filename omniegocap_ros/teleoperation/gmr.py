"""The frames that GMR (General Motion Retargeting) takes with `src_human="smplx"`."""

from collections.abc import Iterable, Iterator

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.teleoperation.target import BodyTarget, get_target_pelvis_height

GmrFrame = dict[str, tuple[np.ndarray, np.ndarray]]  # joint name: (xyz, wxyz)
_Body = Motion | BodyTarget

MIN_PELVIS_HEIGHT_M = 0.05
MAX_PELVIS_HEIGHT_M = 3.0


def to_gmr_frames(motion: _Body | Iterable[_Body], pelvis_height: float | None = None) -> Iterator[GmrFrame]:
    """Yield `{name: (xyz, wxyz)}` for each frame, with SMPL's global rotations and the ground at z = 0.

    `motion` is a motion or a target, or an iterable of them, which is read lazily. `pelvis_height`, in metres, scales
    the body to stand with its pelvis at that height. The root starts at its unscaled x and y, and its steps are
    scaled, so it is continuous while the live shape changes.
    """
    if pelvis_height is not None and not MIN_PELVIS_HEIGHT_M <= pelvis_height <= MAX_PELVIS_HEIGHT_M:
        raise InputError(
            f"pelvis_height ({pelvis_height}) must be from {MIN_PELVIS_HEIGHT_M:g} to {MAX_PELVIS_HEIGHT_M:g} m."
        )
    return _convert_bodies([motion] if isinstance(motion, _Body) else motion, pelvis_height)


def _convert_bodies(bodies: Iterable[_Body], pelvis_height: float | None) -> Iterator[GmrFrame]:
    previous_root = None
    root_offset = np.zeros(3)  # of the scaled path from the unscaled one
    for rotations, joints, standing_pelvis_height in _iterate_poses(bodies):
        scale = 1.0 if pelvis_height is None else pelvis_height / standing_pelvis_height
        root = joints[sk.PELVIS] * [1, 1, 0]
        if previous_root is not None:
            root_offset += (scale - 1) * (root - previous_root)
        previous_root = root
        positions = root + root_offset + scale * (joints - root)
        quaternions_wxyz = np.roll(to_quaternions_xyzw(rotations @ sk.R_ROS_SMPL), 1, axis=-1)
        yield dict(zip(sk.JOINT_NAMES, zip(positions, quaternions_wxyz, strict=True), strict=True))


def _iterate_poses(bodies: Iterable[_Body]) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Yield each frame's rotations, joints above the ground, and standing pelvis height."""
    for body in bodies:
        if isinstance(body, BodyTarget):
            yield body.rotations, body.joints, get_target_pelvis_height()
            continue
        for index, open_betas in enumerate(body.open_betas):
            joints = body.joints[index] - np.array([0, 0, body.ground[index]])
            betas = body.body.convert_open_betas(open_betas)
            yield body.rotations[index], joints, float(body.body.compute_pelvis_height(betas))
