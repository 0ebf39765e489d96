"""Capsules that approximate the body's parts, sized from its shape."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.motion import Motion

_RADIUS_PERCENTILE = 90  # of the distances from a part's vertices to its capsule's axis
_END_INSET_RATIO = 0.7  # distance from a part's extremity to the end of its axis, relative to its median radius


class BodyPart(NamedTuple):
    """The joints that define one capsule."""

    skin_joints: list[int]  # the capsule covers the vertices skinned to these, and moves rigidly with the first
    end_joints: list[int]  # the joints at its two ends
    axis: tuple[int, int, int] | None = None  # in the rest pose; None for the direction between `end_joints`


def _make_limb_parts(name: str, start_joints: list[int], end_joints: list[int]) -> dict[str, BodyPart]:
    return {
        f"{side}_{name}": BodyPart(skin_joints=[start], end_joints=[start, end])
        for side, start, end in zip(("left", "right"), start_joints, end_joints, strict=True)
    }


BODY_PARTS = {
    "head": BodyPart(skin_joints=[sk.HEAD], end_joints=[sk.HEAD, sk.HEAD], axis=(0, 0, 1)),
    "chest": BodyPart(skin_joints=[sk.CHEST, sk.NECK, *sk.COLLARS], end_joints=sk.SHOULDERS),
    "belly": BodyPart(skin_joints=[sk.SPINE1, sk.SPINE2], end_joints=[sk.SPINE1, sk.SPINE2]),
    "hips": BodyPart(skin_joints=[sk.PELVIS], end_joints=sk.HIPS),
    **_make_limb_parts("upper_arm", sk.SHOULDERS, sk.ELBOWS),
    **_make_limb_parts("forearm", sk.ELBOWS, sk.WRISTS),
    "left_hand": BodyPart(skin_joints=[sk.WRISTS[0]], end_joints=[sk.WRISTS[0], sk.WRISTS[0]], axis=(0, 1, 0)),
    "right_hand": BodyPart(skin_joints=[sk.WRISTS[1]], end_joints=[sk.WRISTS[1], sk.WRISTS[1]], axis=(0, -1, 0)),
    **_make_limb_parts("thigh", sk.HIPS, sk.KNEES),
    **_make_limb_parts("shin", sk.KNEES, sk.ANKLES),
    "left_foot": BodyPart(skin_joints=sk.FEET[0::2], end_joints=sk.FEET[0::2], axis=(1, 0, 0)),
    "right_foot": BodyPart(skin_joints=sk.FEET[1::2], end_joints=sk.FEET[1::2], axis=(1, 0, 0)),
}
_PARENT_JOINTS = np.array([part.skin_joints[0] for part in BODY_PARTS.values()])  # (16,)
PART_END_JOINTS = np.array([part.end_joints for part in BODY_PARTS.values()])  # (16, 2)


class Capsules(NamedTuple):
    """Line segments with radii, in metres."""

    ends: np.ndarray  # (..., 16, 2, 3)
    radius: np.ndarray  # (..., 16)

    def distance(self, points: np.ndarray) -> np.ndarray:
        """Return the signed distance (P,) in metres from `points` (P, 3) to the nearest capsule; negative inside."""
        return (_compute_segment_distances(points, self.ends.reshape(-1, 2, 3)) - self.radius.ravel()).min(1)


def _compute_segment_distances(points: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return the distances (P, N) from `points` (P, 3) to the line segments `ends` (N, 2, 3)."""
    origin = ends[0, 0]  # a nearby origin avoids cancellation in the squared distances
    points = points - origin
    ends = ends - origin
    start = ends[:, 0]
    axis = ends[:, 1] - start
    projection = points @ axis.T - (start * axis).sum(-1)
    squared_length = (axis * axis).sum(-1) + 1e-12
    fraction = (projection / squared_length).clip(0, 1)
    squared_distance = cdist(points, start, "sqeuclidean") + fraction * (fraction * squared_length - 2 * projection)
    return np.sqrt(np.abs(squared_distance))


@lru_cache(maxsize=4)
def _fit_rest_capsules(open_betas: tuple[float, ...]) -> Capsules:
    """Fit capsules (16,) to the rest pose's mesh. Each one's ends are relative to its parent joint."""
    body = load_open_body()
    betas = np.array(open_betas)
    vertices = body.compute_rest_vertices(betas)
    joints = body.compute_rest_joints(betas)
    dominant_joints = body.skinning_weights.argmax(1)
    ends = []
    radii = []
    for part in BODY_PARTS.values():
        part_vertices = vertices[np.isin(dominant_joints, part.skin_joints)]
        centre = (part_vertices.min(0) + part_vertices.max(0)) / 2
        start_joint, end_joint = part.end_joints
        axis = np.array(part.axis or joints[end_joint] - joints[start_joint])
        axis = axis / np.linalg.norm(axis)
        axial_positions = (part_vertices - centre) @ axis
        radial_distances = np.linalg.norm(part_vertices - centre - np.outer(axial_positions, axis), axis=1)
        inset = min(_END_INSET_RATIO * np.median(radial_distances), np.ptp(axial_positions) / 2)
        part_ends = centre + np.outer([axial_positions.min() + inset, axial_positions.max() - inset], axis)
        ends.append(part_ends - joints[part.skin_joints[0]])
        radii.append(np.percentile(_compute_segment_distances(part_vertices, part_ends[None]), _RADIUS_PERCENTILE))
    return Capsules(ends=np.array(ends), radius=np.array(radii))


def compute_body_capsules(motion: Motion, frame: int = 0) -> Capsules:
    """Return the capsules (16,) of the estimated body at index `frame`, in the world frame, without a margin."""
    rest_capsules = _fit_rest_capsules(tuple(motion.open_betas[frame].tolist()))
    rotated_ends = rest_capsules.ends @ motion.rotations[frame, _PARENT_JOINTS].swapaxes(1, 2)
    return Capsules(ends=rotated_ends + motion.joints[frame, _PARENT_JOINTS, None], radius=rest_capsules.radius)


def find_observed_parts(observed: np.ndarray) -> np.ndarray:
    """Return a mask (16,) of the parts that end at the head, or at a cue that is set in `observed` (4,)."""
    is_tracked = np.zeros(sk.JOINT_COUNT, bool)
    is_tracked[sk.HEAD] = True
    is_tracked[sk.CUE_JOINTS] = observed
    return is_tracked[PART_END_JOINTS].any(1)
