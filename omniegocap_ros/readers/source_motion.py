"""Measurements of the motion of candidate topics and TF frames, which identify their owner.

Samples are matched by arrival order, so the measurements do not depend on the sources' clocks.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.readers.source_names import TF_PREFIX
from omniegocap_ros.tracking.events import TF_ROLES, Role
from omniegocap_ros.tracking.recording import PoseStream, find_valid_head_samples
from omniegocap_ros.tracking.sample_limits import MAX_COORDINATE

_MAX_SAMPLE_COUNT = 500  # per measurement
# A wheeled base stays in a plane and rotates about its normal. These are standard deviations.
_MAX_PLANAR_TILT_RAD = np.radians(0.02)
_MAX_PLANAR_HEIGHT_M = 0.0002
# With an IMU, the floor and the suspension add some tilt and height. A walking wearer's head has more of both.
_MIN_MOVING_POSITION_STD_M = 0.25
_MAX_MOVING_TILT_RAD = np.radians(0.5)
_MAX_MOVING_HEIGHT_M = 0.003


class SourcePoses(NamedTuple):
    """Poses in the frame `frame`."""

    frame: str
    positions: np.ndarray  # (N, 3) input units
    rotations: Rotation


class SourceMotion:
    """Measures the sources in `streams`. A source is a topic or `tf:FRAME`.

    `metres_per_unit` is None if the scale is unknown.
    """

    def __init__(self, streams: list[PoseStream], metres_per_unit: float | None = 1.0) -> None:
        self._metres_per_unit = metres_per_unit
        self._stream_by_source: dict[str, PoseStream] = {}
        for stream in sorted(streams, key=lambda stream: len(stream.samples)):  # a source's longest stream is last
            is_tf = stream.channel.role in TF_ROLES
            source = TF_PREFIX + stream.channel.child_frame_id if is_tf else stream.topic
            self._stream_by_source[source] = _remove_invalid_samples(stream)

    def get_tf_frames(self) -> list[str]:
        """Return the child frames in TF, sorted."""
        return sorted(name.removeprefix(TF_PREFIX) for name in self._stream_by_source if name.startswith(TF_PREFIX))

    def get_frames(self, source: str) -> list[str]:
        """Return the frame that `source` tracks, which may be "", and its ancestors."""
        path = self._get_path(source)
        return [path[0].channel.child_frame_id, *(stream.channel.frame_id for stream in path)] if path else [""]

    def is_planar(self, source: str) -> bool:
        """Return whether `source` moves as a wheeled base does, or not at all."""
        arrivals = self._select_arrivals(source)
        poses = self._compose_poses(self._get_path(source), arrivals)
        if poses is None:
            return False
        matrices = poses.rotations.as_matrix()
        positions = (poses.positions - poses.positions.mean(axis=0)) * (self._metres_per_unit or 1.0)
        # Any axis may be up. The body axis with the most constant direction is a singular vector of the mean rotation.
        _, singular_values, _ = np.linalg.svd(matrices.mean(axis=0))
        tilt_rad = np.sqrt(max(0.0, 1 - singular_values[0] ** 2))
        variances = np.linalg.eigvalsh(positions.T @ positions / len(positions)).clip(min=0)
        position_std_m = np.sqrt(variances[-1])
        height_std_m = positions.std(axis=0).min()
        if position_std_m > _MIN_MOVING_POSITION_STD_M:
            return bool(tilt_rad < _MAX_MOVING_TILT_RAD and height_std_m < _MAX_MOVING_HEIGHT_M)
        return bool(tilt_rad < _MAX_PLANAR_TILT_RAD and height_std_m < _MAX_PLANAR_HEIGHT_M)

    def measure_distances(self, source: str, head: str, frame_override: str | None = None) -> np.ndarray | None:
        """Return distances (N,) in metres from `source` to `head`, or None if their frames are not connected.

        `frame_override` is the value of `hand_frame` or `foot_frame`.
        """
        head_arrivals = self._select_arrivals(head)
        if self._metres_per_unit is None or not len(head_arrivals):
            return None
        arrivals = self._select_arrivals(source)
        arrivals = arrivals[(arrivals >= head_arrivals[0]) & (arrivals <= head_arrivals[-1])]
        poses = self.compute_world_poses(source, head, arrivals, frame_override)
        head_poses = self.compute_world_poses(head, head, arrivals)
        if poses is None or head_poses is None or poses.frame != head_poses.frame:
            return None
        return np.linalg.norm(poses.positions - head_poses.positions, axis=1) * self._metres_per_unit

    def compute_world_poses(
        self, source: str, head: str, arrivals: np.ndarray, frame_override: str | None = None
    ) -> SourcePoses | None:
        """Return the latest poses of `source` at `arrivals`, in the root frame that TF or `head` connects it to."""
        path = self._get_path(source)
        head_path = self._get_path(head)
        if source == head or not path or not head_path:
            return self._compose_poses(path, arrivals)
        head_frame, world_frame, *_ = self.get_frames(head)
        frame = frame_override or path[0].channel.frame_id
        if not source.startswith(TF_PREFIX):
            if frame in ("", world_frame) or frame_override == "world":
                path = [path[0], *head_path[1:]]
                frame = world_frame
            elif frame in (head_frame, "head"):
                path = [path[0], *head_path]
            else:
                path = [path[0], *self._get_path(TF_PREFIX + frame)]
            path[0] = path[0]._replace(channel=path[0].channel._replace(frame_id=frame))
        if head_frame and path[-1].channel.frame_id == head_frame:
            path += head_path
        return self._compose_poses(path, arrivals)

    def get_dynamic_stream(self, source: str) -> PoseStream | None:
        """Return the valid samples of `source`, or of its nearest dynamic TF edge, or None if there are none."""
        stream = next((stream for stream in self._get_path(source) if stream.channel.role != Role.TF_STATIC), None)
        return stream if stream is not None and len(stream.samples) else None

    def _get_path(self, source: str) -> list[PoseStream]:
        """Return the stream of `source`, followed by the TF edges from its frame to the root."""
        path: list[PoseStream] = []
        while source in self._stream_by_source and len(path) < len(self._stream_by_source):  # terminates a cycle
            path.append(self._stream_by_source[source])
            source = TF_PREFIX + path[-1].channel.frame_id
        return path

    def _select_arrivals(self, source: str) -> np.ndarray:
        """Return sorted arrival keys, evenly spaced over the samples in which the pose of `source` changes."""
        stream = self.get_dynamic_stream(source)
        if stream is None:
            return np.zeros(0)
        poses = stream.samples[:, 1:]
        arrivals = stream.arrival[np.r_[True, (poses[1:] != poses[:-1]).any(axis=1)]]
        return arrivals[np.linspace(0, len(arrivals) - 1, min(len(arrivals), _MAX_SAMPLE_COUNT)).astype(int)]

    def _compose_poses(self, path: list[PoseStream], arrivals: np.ndarray) -> SourcePoses | None:
        """Return the poses at `arrivals` in the root frame of `path`, from the latest sample of each edge."""
        if not len(arrivals) or not path or not all(len(stream.samples) for stream in path):
            return None
        positions = np.zeros((len(arrivals), 3))
        rotations = Rotation.identity(len(arrivals))
        for stream in path:
            samples = stream.samples[(np.searchsorted(stream.arrival, arrivals, side="right") - 1).clip(min=0)]
            edge_rotations = Rotation.from_quat(samples[:, 4:])
            positions = edge_rotations.apply(positions) + samples[:, 1:4]
            rotations = edge_rotations * rotations
        return SourcePoses(frame=path[-1].channel.frame_id, positions=positions, rotations=rotations)


def _remove_invalid_samples(stream: PoseStream) -> PoseStream:
    """Return `stream` in arrival order. A cue without a valid rotation gets the identity."""
    order = stream.arrival.argsort(kind="stable")
    samples = stream.samples[order]
    if stream.channel.role in (Role.HEAD, *TF_ROLES):
        is_valid = find_valid_head_samples(samples)
    else:
        is_valid = (np.abs(samples[:, 1:4]) < MAX_COORDINATE).all(axis=1) & samples[:, 1:4].any(axis=1)
        samples[~find_valid_head_samples(samples), 4:] = (0, 0, 0, 1)
    return stream._replace(arrival=stream.arrival[order][is_valid], samples=samples[is_valid])
