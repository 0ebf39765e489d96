"""Resolves the coordinate frame of each sample, and passes the sample to the resampler."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE, Pose, compose_poses
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking import drop_statistics as drops
from omniegocap_ros.tracking.config import METRES_PER_UNIT, InputConfig
from omniegocap_ros.tracking.cue_buffer import CueSample
from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.events import CUE_ROLES, POSE_ROLES, TF_ROLES, Channel, PointCloud, Role
from omniegocap_ros.tracking.frames import NO_RAY, ResampledRow
from omniegocap_ros.tracking.resampler import Resampler
from omniegocap_ros.tracking.tf_tree import TfTree

_TF_TOPIC_PREFIX = "tf:"
_MAX_UNRESOLVED_FRAME_COUNT = 8
_MAX_LOOKAHEAD_S = 1.8  # the head buffer must cover it


class _ResolvedFrame(NamedTuple):
    pose: Pose
    head_relative: bool  # `pose` is in the head tracker's frame, not in the world frame


_WORLD_FRAME = _ResolvedFrame(pose=IDENTITY_POSE, head_relative=False)
_HEAD_TRACKER_FRAME = _ResolvedFrame(pose=IDENTITY_POSE, head_relative=True)


class SampleRouter:
    """Routes head, cue and TF samples to a `Resampler` and a `TfTree`. `lookahead_s` is that of the resampler."""

    def __init__(self, config: InputConfig, lookahead_s: float = 0.0) -> None:
        self.config = config
        self.device = load_device_preset(config.device)
        metres_per_unit = METRES_PER_UNIT[config.units] if self.device.metric else None
        self.resampler = Resampler(metres_per_unit, config, lookahead_s)
        self.tf_tree = TfTree()
        self.unresolved_frames: set[str] = set()  # frames whose TF lookup failed
        self._lookahead_s = lookahead_s
        self._head_frame_id = ""
        self._head_child_frame_id = ""
        self._frame_overrides = {
            Role.LEFT_WRIST: config.hand_frame,
            Role.RIGHT_WRIST: config.hand_frame,
            Role.LEFT_ANKLE: config.foot_frame,
            Role.RIGHT_ANKLE: config.foot_frame,
        }
        self._cue_spreads = self.device.cue_spread.tolist()
        self._tf_frame_by_role = {
            role: topic.removeprefix(_TF_TOPIC_PREFIX).lstrip("/")
            for role, topic in zip(POSE_ROLES, config.get_pose_topics(), strict=True)
            if topic and topic.startswith(_TF_TOPIC_PREFIX)
        }

    @property
    def world_frame(self) -> str:
        """The name of the head's world frame."""
        return self.config.world_frame or self._head_frame_id or "world"

    def set_scale(self, metres_per_unit: float) -> None:
        """Set the calibrated scale, which the resampler's distance checks use."""
        self.resampler.metres_per_unit = metres_per_unit

    def get_clock_margins(self) -> list[float]:
        """Return the metres to add to each cue's error radius for a suspected clock offset."""
        return [self.resampler.cue_buffers[role].clock.radius_margin_m for role in CUE_ROLES]

    def set_cue_spread(self, role: Role, spread_m: float) -> None:
        """Replace the preset's spread for the next samples of `role`, for a source that switches between trackers."""
        self._cue_spreads[role] = spread_m

    def add_pose(self, channel: Channel, stamp: float, pose: Pose) -> list[ResampledRow]:
        """Add a sample `x y z qx qy qz qw`, and return the rows that it completes."""
        role = channel.role
        if role == Role.HEAD:
            self._head_frame_id = channel.frame_id
            self._head_child_frame_id = channel.child_frame_id
            return self.resampler.add_head_pose(stamp, pose)
        if role in TF_ROLES:
            return self._add_transform(channel, stamp, pose)
        if self.resampler.cue_buffers[role].validate_sample(stamp, pose, self.resampler.latest_stamp):
            override = self._frame_overrides[role]
            self._add_cue(role, stamp, pose, override or channel.frame_id, is_override=override is not None)
        return []

    def transform_cloud(self, cloud: PointCloud) -> np.ndarray:
        """Return the points (N, 3) in the head's world frame. N is 0 if the cloud's frame cannot be resolved yet."""
        if self.resampler.latest_stamp is None:
            return np.zeros((0, 3))
        frame = self._resolve_frame(cloud.frame_id, cloud.stamp, is_override=False)
        if frame is None:
            return np.zeros((0, 3))
        pose = frame.pose
        if frame.head_relative:
            head_pose, _ = self.resampler.head_buffer.get_pose_at(cloud.stamp)
            pose = compose_poses(head_pose, pose)
        return cloud.points @ Rotation.from_quat(pose[3:]).as_matrix().T + pose[:3]

    def create_second_pass_router(self) -> "SampleRouter | None":
        """Return a router for the same recording that applies this pass's clock evidence and latency from the start.

        Return None if no cue needs it, as with synchronized clocks.
        """
        clocks = [cue_buffer.clock for cue_buffer in self.resampler.cue_buffers]
        if not any(clock.needs_second_pass for clock in clocks):
            return None
        lookahead_s = self._lookahead_s + max(clock.required_lookahead_s for clock in clocks)
        router = SampleRouter(self.config, min(lookahead_s, _MAX_LOOKAHEAD_S))
        for cue_buffer, clock in zip(router.resampler.cue_buffers, clocks, strict=True):
            cue_buffer.clock.copy_evidence(clock)
        return router

    def describe_cue_problems(self, counters: drops.SampleCounters) -> list[str]:
        """Return a message for each cue with a clock problem or a high drop rate, and for each unresolved frame."""
        return [problem.message for problem in self._find_cue_problems(counters)]

    def get_cue_status(self, counters: drops.SampleCounters) -> Status:
        """Return the messages of `describe_cue_problems` with the code of the first, or `OK_STATUS`."""
        problems = self._find_cue_problems(counters)
        if not problems:
            return OK_STATUS
        return Status(problems[0].code, " ".join(problem.message for problem in problems))

    def _find_cue_problems(self, counters: drops.SampleCounters) -> list[Status]:
        # Trackers send invalid or frozen samples whenever a limb is out of view, so those are not errors.
        error_counters = drops.SampleCounters(counters)
        problems = []
        for cue_buffer in self.resampler.cue_buffers:
            name = cue_buffer.name
            del error_counters[name, drops.INVALID]
            del error_counters[name, drops.FROZEN]
            clock_status = cue_buffer.clock.get_status(name)
            if counters[name, drops.RECEIVED] and not clock_status.is_ok:
                problems.append(clock_status)
                del error_counters[name, drops.CLOCK_OFFSET]
            if message := error_counters.describe_drops(name):
                problems.append(Status(StatusCode.CUE_SAMPLES_DROPPED, message))
        head_stamp = self.resampler.latest_stamp
        for frame_id in sorted(self.unresolved_frames):
            # The frame may have become resolvable since its last sample.
            if head_stamp is not None and self._resolve_frame(frame_id, head_stamp, is_override=False):
                self.unresolved_frames.discard(frame_id)
            else:
                message = f"TF has no transform from {frame_id!r} to {self.world_frame!r}."
                problems.append(Status(StatusCode.CUE_SAMPLES_DROPPED, message))
        return problems

    def _add_cue(self, role: Role, stamp: float, pose: Pose, frame_id: str, is_override: bool) -> None:
        cue_buffer = self.resampler.cue_buffers[role]
        frame = self._resolve_frame(frame_id, stamp, is_override)
        if frame is None:
            if self.resampler.latest_stamp is not None:
                self.resampler.counters[cue_buffer.name, drops.NO_TRANSFORM] += 1
            return
        if frame.pose is not IDENTITY_POSE:
            pose = compose_poses(frame.pose, pose)
        metres_per_unit = self.resampler.metres_per_unit
        if frame.head_relative and metres_per_unit is not None and not self.device.metric:
            # A hand detector is metric even if the SLAM world is not, so convert to the world's unit.
            position = [value * METRES_PER_UNIT[self.config.units] / metres_per_unit for value in pose[:3]]
            pose = *position, *pose[3:]
        cue_buffer.add_sample(
            CueSample(
                stamp=stamp, pose=pose, head_relative=frame.head_relative, spread=self._cue_spreads[role], ray=NO_RAY
            )
        )

    def _resolve_frame(self, frame_id: str, stamp: float, is_override: bool) -> _ResolvedFrame | None:
        """Look up `frame_id` in the world frame or the head tracker's frame, whichever is fewer TF edges away.

        `is_override` marks a value of `hand_frame` or `foot_frame`, in which "world" and "head" are keywords.
        """
        world_id = self._head_frame_id
        tracker_id = self._head_child_frame_id
        if frame_id in (world_id, self.config.world_frame, "") or (is_override and frame_id == "world"):
            return _WORLD_FRAME
        if frame_id == tracker_id or (frame_id == "head" and (is_override or not tracker_id)):
            return _HEAD_TRACKER_FRAME
        routes = [(hops, name) for name in (world_id, tracker_id) if (hops := self.tf_tree.count_hops(name, frame_id))]
        if routes:
            _, target_id = min(routes)
            if pose := self.tf_tree.lookup_transform(target_id, frame_id, stamp):
                self.unresolved_frames.discard(frame_id)
                return _ResolvedFrame(pose=pose, head_relative=target_id == tracker_id)
        if self.resampler.latest_stamp is not None and len(self.unresolved_frames) < _MAX_UNRESOLVED_FRAME_COUNT:
            self.unresolved_frames.add(frame_id)
        return None

    def _add_transform(self, channel: Channel, stamp: float, pose: Pose) -> list[ResampledRow]:
        """Store a TF edge, and derive a sample for each `tf:FRAME` input whose nearest dynamic edge it is."""
        parent_id = channel.frame_id
        child_id = channel.child_frame_id
        self.tf_tree.add_transform(parent_id, child_id, stamp, pose, static=channel.role == Role.TF_STATIC)
        rows = []
        for role, frame_id in self._tf_frame_by_role.items():
            if self.tf_tree.find_dynamic_ancestor(frame_id) != child_id:
                continue
            if role == Role.HEAD:
                world_id = self.config.world_frame or self.tf_tree.get_ancestors(frame_id)[-1]
                if head_pose := self.tf_tree.lookup_transform(world_id, frame_id, None):
                    head_channel = Channel(role=Role.HEAD, frame_id=world_id, child_frame_id=frame_id)
                    rows += self.add_pose(head_channel, stamp, head_pose)
                else:
                    self.unresolved_frames.add(frame_id)
            elif self.resampler.cue_buffers[role].validate_sample(stamp, pose, self.resampler.latest_stamp):
                T_child_cue = self.tf_tree.lookup_transform(child_id, frame_id, None) or IDENTITY_POSE
                self._add_cue(role, stamp, compose_poses(pose, T_child_cue), parent_id, is_override=False)
        return rows
