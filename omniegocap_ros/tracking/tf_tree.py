"""TF lookups for both bags and topics. tf2_ros is not used, because it requires a ROS installation."""

from collections.abc import Container
from typing import NamedTuple

from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE, Pose, compose_poses, invert_pose
from omniegocap_ros.tracking.pose_buffer import PoseBuffer

DYNAMIC_EDGE_TIMEOUT_S = 1.0  # a dynamic edge expires this long after its latest stamp
MAX_BACKWARD_EXTRAPOLATION_S = 0.1  # before the first stamp of a dynamic edge


class _Edge(NamedTuple):
    parent: str
    static: bool
    buffer: PoseBuffer  # T_parent_child

    def covers_stamp(self, stamp: float) -> bool:
        """Return whether the edge has a transform for `stamp`."""
        stamps = self.buffer.stamps
        return self.static or stamps[0] - MAX_BACKWARD_EXTRAPOLATION_S <= stamp <= stamps[-1] + DYNAMIC_EDGE_TIMEOUT_S


class TfTree:
    """The transforms between named coordinate frames."""

    def __init__(self) -> None:
        self._edge_by_child: dict[str, _Edge] = {}
        self._dynamic_ancestors: dict[str, str | None] = {}  # the results since the last change of an edge

    def add_transform(self, parent: str, child: str, stamp: float, pose: Pose, static: bool) -> None:
        """Add `T_parent_child`. A new parent, a static transform or a clock reset replaces the edge's history."""
        edge = self._edge_by_child.get(child)
        if (
            edge is None
            or static
            or edge.static
            or edge.parent != parent
            or stamp < edge.buffer.stamps[-1] - DYNAMIC_EDGE_TIMEOUT_S
        ):
            edge = _Edge(parent=parent, static=static, buffer=PoseBuffer())
            self._edge_by_child[child] = edge
            self._dynamic_ancestors.clear()
        if not edge.buffer.stamps or stamp > edge.buffer.stamps[-1]:
            edge.buffer.add_pose(stamp, pose)

    def get_ancestors(self, frame: str) -> list[str]:
        """Return the path from `frame` to its root, both included."""
        edges = self._edge_by_child
        frames = [frame]
        while frames[-1] in edges and len(frames) <= len(edges):  # the length limit terminates a cycle
            frames.append(edges[frames[-1]].parent)
        return frames

    def find_dynamic_ancestor(self, frame: str) -> str | None:
        """Return the first frame on the path from `frame` to the root whose edge to its parent is dynamic."""
        if frame not in self._dynamic_ancestors:
            names = (name for name in self.get_ancestors(frame)[:-1] if not self._edge_by_child[name].static)
            self._dynamic_ancestors[frame] = next(names, None)
        return self._dynamic_ancestors[frame]

    def count_hops(self, target: str, source: str) -> int | None:
        """Return the number of edges between two frames, or None if they are not connected."""
        target_ancestors = self.get_ancestors(target)
        source_ancestors = self.get_ancestors(source)
        if target_ancestors[-1] != source_ancestors[-1]:
            return None
        return len(set(target_ancestors) ^ set(source_ancestors))

    def lookup_transform(self, target: str, source: str, stamp: float | None) -> Pose | None:
        """Return `T_target_source` at `stamp`, or from the latest transforms if `stamp` is None.

        Returns None if the frames are not connected, or if `stamp` is outside the buffer of an edge between them.
        """
        target_ancestors = self.get_ancestors(target)
        source_ancestors = self.get_ancestors(source)
        if target_ancestors[-1] != source_ancestors[-1]:
            return None
        T_common_source = self._compose_to_ancestor(source_ancestors, target_ancestors, stamp)
        T_common_target = self._compose_to_ancestor(target_ancestors, source_ancestors, stamp)
        if T_common_source is None or T_common_target is None:
            return None
        return compose_poses(invert_pose(T_common_target), T_common_source)

    def describe_stamp_mismatch(self, target: str, source: str, stamp: float) -> str:
        """Return which edge between two connected frames has no transform for `stamp`, or "" if all have one."""
        if self.count_hops(target, source) is None:
            return ""
        for child in sorted(set(self.get_ancestors(target)) ^ set(self.get_ancestors(source))):
            edge = self._edge_by_child.get(child)
            if edge is None or edge.covers_stamp(stamp):
                continue
            first_stamp = edge.buffer.stamps[0]
            last_stamp = edge.buffer.stamps[-1]
            if stamp < first_stamp:
                cause = f"{first_stamp - stamp:.2f} s earlier: the clocks of the two publishers differ"
            else:
                cause = f"{stamp - last_stamp:.2f} s later: the transform has stopped, or the clocks differ"
            return (
                f"The transform from {edge.parent!r} to {child!r} has stamps from {first_stamp:.2f} to "
                f"{last_stamp:.2f} s, but the sample's stamp, {stamp:.2f} s, is {cause}."
            )
        return ""

    def _compose_to_ancestor(self, path: list[str], stop_frames: Container[str], stamp: float | None) -> Pose | None:
        """Return the pose of `path[0]` in the first frame of `path` that is in `stop_frames`."""
        pose: Pose = IDENTITY_POSE
        for frame in path:
            if frame in stop_frames:
                break
            edge = self._edge_by_child[frame]
            if stamp is None:
                edge_pose = edge.buffer.poses[-1]
            elif not edge.covers_stamp(stamp):
                return None
            else:
                edge_pose, _ = edge.buffer.get_pose_at(stamp)
            pose = compose_poses(edge_pose, pose)
        return pose
