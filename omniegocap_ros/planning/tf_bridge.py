"""Decides whether, and by which transform, the wearer's TF tree can become a branch of the robot's."""

from typing import NamedTuple

from omniegocap_ros.geometry.rigid_transforms import Pose, compose_poses
from omniegocap_ros.tracking.tf_tree import TfTree

_LOCALIZATION_FRAMES = ("earth", "map", "odom")  # of REP 105: a mobile robot may publish their transforms at any time


class BridgeTransform(NamedTuple):
    """A static transform from the target frame to the root of the wearer's tree."""

    root_frame: str
    T_target_root: Pose


class TfBridge:
    """Joins the two trees, unless that could give one of the robot's frames a second or a wrong parent.

    MoveIt logs a warning for every frame outside the robot's tree whenever it receives a collision object.
    """

    def __init__(self, target_frame: str, frame_prefix: str) -> None:
        self.refusal = ""  # why the trees stay separate
        self._target_frame = target_frame
        self._frame_prefix = frame_prefix
        self._tree = TfTree()  # without the bridge
        self._frames: set[str] = set()
        self._bridges: dict[str, BridgeTransform] = {}  # by their root frame

    def add_transform(self, parent: str, child: str, stamp: float, pose: Pose, static: bool) -> None:
        """Add a transform that was received on TF."""
        if static and parent == self._target_frame and child in self._bridges:
            return
        self._frames.update((parent, child))
        self._tree.add_transform(parent, child, stamp, pose, static)

    def update_bridge(self, world_frame: str, T_target_world: Pose) -> BridgeTransform | None:
        """Return the transform to publish, or None if it is unchanged, unnecessary, or refused."""
        self.refusal = ""
        if not {world_frame, self._target_frame} <= self._frames:
            return None
        if self._tree.count_hops(self._target_frame, world_frame) is not None:
            return None
        ancestors = self._tree.get_ancestors(world_frame)
        root_frame = ancestors[-1]
        if self._tree.find_dynamic_ancestor(world_frame) or self._may_be_robot_frame(root_frame, ancestors):
            self.refusal = (
                f"TF does not connect {world_frame} to {self._target_frame}, so MoveIt logs warnings. Its root, "
                f"{root_frame}, may belong to another publisher. Set world_frame to a unique name."
            )
            return None
        T_world_root = self._tree.lookup_transform(world_frame, root_frame, None)
        assert T_world_root is not None
        bridge = BridgeTransform(root_frame=root_frame, T_target_root=compose_poses(T_target_world, T_world_root))
        if bridge == self._bridges.get(root_frame):
            return None
        self._bridges[root_frame] = bridge
        return bridge

    def _may_be_robot_frame(self, root_frame: str, ancestors: list[str]) -> bool:
        if not _is_localization_frame(root_frame):
            return False
        if any(map(_is_localization_frame, self._tree.get_ancestors(self._target_frame))):
            return True
        other_frames = [frame for frame in self._frames - set(ancestors) if not frame.startswith(self._frame_prefix)]
        return any(self._tree.get_ancestors(frame)[-1] == root_frame for frame in other_frames)


def _is_localization_frame(frame: str) -> bool:
    return frame.rpartition("/")[2] in _LOCALIZATION_FRAMES
