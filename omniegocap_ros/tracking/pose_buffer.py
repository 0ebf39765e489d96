"""A bounded time series of poses, with interpolation."""

from bisect import bisect_left

from omniegocap_ros.geometry.rigid_transforms import Pose, interpolate_pose

_RETAINED_SAMPLE_COUNT = 2500  # 2.5 s at 1 kHz


class PoseBuffer:
    """The recent poses of one coordinate frame, in order of increasing stamp."""

    def __init__(self) -> None:
        self.stamps: list[float] = []
        self.poses: list[Pose] = []
        self._jump_counts: list[int] = []

    def add_pose(self, stamp: float, pose: Pose, jump_count: int = 0) -> None:
        """Append a pose. `jump_count` is the number of jumps of its parent frame so far."""
        self.stamps.append(stamp)
        self.poses.append(pose)
        self._jump_counts.append(jump_count)
        if len(self.stamps) > 2 * _RETAINED_SAMPLE_COUNT:
            del self.stamps[:_RETAINED_SAMPLE_COUNT]
            del self.poses[:_RETAINED_SAMPLE_COUNT]
            del self._jump_counts[:_RETAINED_SAMPLE_COUNT]

    def get_pose_at(self, stamp: float) -> tuple[Pose, int]:
        """Return the pose and jump count at `stamp`, clamped to the buffer. Never interpolates across a jump."""
        stamps = self.stamps
        index = min(bisect_left(stamps, stamp), len(stamps) - 1)
        jump_count = self._jump_counts[index]
        if index == 0 or stamp >= stamps[index] or self._jump_counts[index - 1] != jump_count:
            return self.poses[index], jump_count
        fraction = (stamp - stamps[index - 1]) / (stamps[index] - stamps[index - 1])
        return interpolate_pose(self.poses[index - 1], self.poses[index], fraction), jump_count
