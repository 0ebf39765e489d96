"""Converts raw tracker rows to metres on z-up axes, under every explanation at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.calibration.setup.explanations import Explanation

WXYZ_TO_XYZW = [1, 2, 3, 0]


class RawPoses(NamedTuple):
    """T consecutive 30 Hz rows on the tracker's own axes and in its own unit. All values must be finite."""

    head_position: np.ndarray  # (T, 3)
    head_quaternion: np.ndarray  # (T, 4) xyzw
    hand_position: np.ndarray  # (T, 2, 3) left and right, in the tracker's world
    hand_quaternion: np.ndarray  # (T, 2, 4) xyzw; ignored unless hand_oriented
    hand_seen: np.ndarray  # (T, 2) bool
    hand_oriented: np.ndarray  # (T, 2) bool: the sample has a rotation
    segment: np.ndarray  # (T,) int: changes at every tracking loss, world jump or omitted row

    def select_rows(self, rows: slice | np.ndarray) -> "RawPoses":
        return RawPoses(*(values[rows] for values in self))


class Poses(NamedTuple):
    """N samples under E explanations, in metres with z up. Components come first, so each is contiguous."""

    tracker_position: np.ndarray  # (3, E, N)
    head_position: np.ndarray  # (3, E, N) of the head joint
    head_axes: np.ndarray  # (3, 3, E, N): the forward, left and up vectors
    hand_position: np.ndarray  # (3, 2, E, N)
    hand_axes: np.ndarray  # (3, 3, 2, E, N): towards the fingers, left, and out of the back of the hand
    hand_seen: np.ndarray  # (2, E, N) bool
    hand_oriented: np.ndarray  # (2, E, N) bool: the sample has a rotation
    hand_axes_known: np.ndarray  # (2, E, N) bool: the explanation defines the hand's axes


class Interpreter:
    """Holds the explanations' parameters as stacked arrays."""

    def __init__(self, explanations: Sequence[Explanation]) -> None:
        self._order_index = np.array([int(item.scalar_first) for item in explanations])
        self._hand_index = np.array([[1, 0] if item.hands_swapped else [0, 1] for item in explanations]).T
        self._position_maps = np.array([item.world_axes.T * item.metres_per_unit for item in explanations])
        self._head_offsets = np.array([item.head_offset for item in explanations]).T
        self._hands_oriented = np.array([item.hands_oriented for item in explanations]).T
        self._hand_frames = [
            (index, item.R_tracker_hand_frame)
            for index, item in enumerate(explanations)
            if item.R_tracker_hand_frame is not None
        ]
        # kron(B.T, A.T) maps the columns of R to the columns of A.T @ R @ B: one matrix product for all samples.
        self._head_maps = np.array([np.kron(item.head_axes.T, item.world_axes.T) for item in explanations])
        self._hand_maps = np.array(
            [[np.kron(item.hand_axes[side].T, item.world_axes.T) for item in explanations] for side in (0, 1)]
        )

    def interpret_poses(self, raw: RawPoses) -> Poses:
        hand_oriented = raw.hand_seen & raw.hand_oriented
        hand_quaternion = np.where(hand_oriented[..., None], raw.hand_quaternion, [0.0, 0.0, 0.0, 1.0])
        quaternions = np.concatenate([hand_quaternion, raw.head_quaternion[:, None]], axis=1)
        both_orders = np.stack([quaternions, quaternions[..., WXYZ_TO_XYZW]])
        matrices = Rotation.from_quat(both_orders.reshape(-1, 4)).as_matrix().reshape(2, -1, 3, 3, 3)
        columns = matrices.transpose(0, 2, 4, 3, 1).reshape(2, 3, 9, -1)  # (order, tracker, element, N)

        head_axes = np.moveaxis(self._head_maps @ columns[self._order_index, 2], 1, 0)
        head_axes = head_axes.reshape(3, 3, *head_axes.shape[1:])
        hand_axes = np.moveaxis(self._hand_maps @ columns[self._order_index, self._hand_index], 2, 0)
        tracker_position = np.moveaxis(self._position_maps @ raw.head_position.T, 1, 0)
        hand_position = self._position_maps @ raw.hand_position.transpose(1, 2, 0)[self._hand_index]
        for index, R_tracker_hand_frame in self._hand_frames:
            offsets = raw.hand_position @ (matrices[0, :, 2] @ R_tracker_hand_frame).swapaxes(1, 2)
            world_positions = raw.head_position[:, None] + offsets
            hand_position[:, index] = self._position_maps[index] @ world_positions.transpose(1, 2, 0)
        return Poses(
            tracker_position=tracker_position,
            head_position=tracker_position + np.einsum("acen,ae->cen", head_axes, self._head_offsets),
            head_axes=head_axes,
            hand_position=np.moveaxis(hand_position, 2, 0),
            hand_axes=hand_axes.reshape(3, 3, *hand_axes.shape[1:]),
            hand_seen=raw.hand_seen.T[self._hand_index],
            hand_oriented=hand_oriented.T[self._hand_index],
            hand_axes_known=np.repeat(self._hands_oriented[..., None], len(raw.segment), axis=2),
        )
