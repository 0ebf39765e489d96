"""An in-memory recording, and iteration over its events in arrival order."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS, InputConfig
from omniegocap_ros.tracking.events import TF_ROLES, Channel, Detections, FusedCues, PointCloud, Role
from omniegocap_ros.tracking.finger_joints import FingerStream
from omniegocap_ros.tracking.sample_limits import (
    MAX_COORDINATE,
    MAX_QUATERNION_NORM_SQUARED,
    MAX_STAMP_S,
    MIN_QUATERNION_NORM_SQUARED,
)

MAX_DURATION_HOURS = 6
SAMPLE_COLUMN_COUNT = 8  # stamp x y z qx qy qz qw
_EVENTS_PER_BLOCK = 4096  # events are converted to Python lists in blocks, which bounds memory
_AUXILIARY_STREAM_INDEX = -1

Config = TypeVar("Config", bound=InputConfig)
AuxiliaryEvent = PointCloud | Detections | FusedCues
# (channel, stamp, pose) for a pose sample, or (None, stamp, AuxiliaryEvent).
Event = tuple[Channel | None, float, Any]


class PoseStream(NamedTuple):
    """All samples of one channel."""

    topic: str
    channel: Channel
    arrival: np.ndarray  # (N,) sort keys that give the arrival order
    samples: np.ndarray  # (N, 8) stamp x y z qx qy qz qw; the quaternion is zero for a position-only sample

    @classmethod
    def from_ordered_samples(cls, topic: str, channel: Channel, samples: np.ndarray) -> "PoseStream":
        """Build a stream whose arrival times are the running maximum of the stamps of `samples` (N, 8)."""
        stamps = samples[:, 0]
        arrival = np.fmax.accumulate(np.nan_to_num(stamps, nan=-np.inf))
        return cls(topic=topic, channel=channel, arrival=arrival, samples=samples)


def find_valid_head_samples(samples: np.ndarray) -> np.ndarray:
    """Return a mask (N,) of the `samples` (N, 8) that the resampler does not drop as invalid."""
    with np.errstate(over="ignore"):
        norms_squared = np.einsum("ni,ni->n", samples[:, 4:], samples[:, 4:])
        is_in_range = (np.abs(samples[:, 1:4]).sum(axis=1) < MAX_COORDINATE) & (np.abs(samples[:, 0]) < MAX_STAMP_S)
    return is_in_range & (norms_squared > MIN_QUATERNION_NORM_SQUARED) & (norms_squared < MAX_QUATERNION_NORM_SQUARED)


@dataclass
class Recording:
    """Pose streams, point clouds and keypoints, with the metadata of their file."""

    streams: list[PoseStream]  # samples with equal arrival times are ordered by stream index
    auxiliary_events: list[tuple[float, AuxiliaryEvent]] = field(default_factory=list)  # (arrival time, event)
    device: str | None = None  # set if the file format specifies it
    is_device_certain: bool = False  # the format defines the axes of `device`, and its preset has been verified
    units: str | None = None  # set if the file format specifies it
    fingers: tuple[FingerStream, FingerStream] | None = None  # left and right
    floor: float | None = None  # set if the file format specifies it
    topics: list[str | None] = field(default_factory=list)  # the selected topics or tables, indexed by `Role`
    notes: list[str] = field(default_factory=list)
    cloud_topic: str | None = None
    row_stamps: np.ndarray = field(default_factory=lambda: np.zeros(0))  # of a table, including rows without a pose

    def get_samples(self, role: Role) -> np.ndarray:
        """Return the concatenated samples (N, 8) of all streams with `role`."""
        samples = [stream.samples for stream in self.streams if stream.channel.role == role]
        return np.concatenate([np.zeros((0, SAMPLE_COLUMN_COUNT)), *samples])

    def get_head_streams(self, head_topic: str | None) -> list[PoseStream]:
        """Return the head's streams; for `tf:FRAME`, those of its nearest dynamic edge."""
        if head_topic and head_topic.startswith("tf:"):
            return self._find_dynamic_edge(head_topic.removeprefix("tf:").lstrip("/"))
        return [stream for stream in self.streams if stream.channel.role == Role.HEAD]

    def get_head_samples(self, head_topic: str | None) -> np.ndarray:
        """Return the samples (N, 8) of `get_head_streams` in arrival order. The result must not be modified."""
        streams = self.get_head_streams(head_topic)
        if not streams:
            return np.zeros((0, SAMPLE_COLUMN_COUNT))
        arrival = np.concatenate([stream.arrival for stream in streams])
        if len(streams) == 1 and (arrival[1:] >= arrival[:-1]).all():
            return streams[0].samples  # a copy would take 46 MB for each hour at 200 Hz
        return np.concatenate([stream.samples for stream in streams])[arrival.argsort(kind="stable")]

    def _find_dynamic_edge(self, frame: str) -> list[PoseStream]:
        tf_streams = [stream for stream in self.streams if stream.channel.role in TF_ROLES]
        for _ in tf_streams:  # the iteration limit terminates a cycle
            edges = [stream for stream in tf_streams if stream.channel.child_frame_id == frame]
            dynamic_edges = [stream for stream in edges if stream.channel.role == Role.TF]
            if dynamic_edges or not edges:
                return dynamic_edges
            frame = edges[0].channel.frame_id
        return []

    def get_clouds(self) -> list[PointCloud]:
        return [event for _, event in self.auxiliary_events if isinstance(event, PointCloud)]

    def merge_metadata_into(self, config: Config) -> Config:
        """Return `config` with the recording's topics and units, and with its device and floor as defaults."""
        if self.units and config.units not in ("m", self.units):
            raise InputError(
                f"{format_parameter_value('units', config.units)} conflicts with the recording's columns, "
                f"which are in {self.units}."
            )
        values: dict[str, Any] = dict(zip(DEFAULT_POSE_TOPICS, self.topics, strict=False))
        is_floor_unset = getattr(config, "floor", 0.0) is None and not getattr(config, "calibration", None)
        if is_floor_unset and self.floor is not None:
            values["floor"] = self.floor
        if self.is_device_certain and config.device in (None, self.device):
            values["trust_setup"] = True
        return replace(config, device=config.device or self.device, units=self.units or config.units, **values)

    def check_duration(self) -> None:
        """Raise `InputError` if the stamps of the valid head samples span more than `MAX_DURATION_HOURS`."""
        samples = self.get_head_samples(self.topics[Role.HEAD] if self.topics else None)
        stamps = samples[find_valid_head_samples(samples), 0]
        if len(stamps) and (hours := np.ptp(stamps) / 3600) > MAX_DURATION_HOURS:
            median = np.median(stamps)
            outlier = stamps[np.abs(stamps - median).argmax()]
            raise InputError(
                f"The head stamps span {hours:,.1f} hours, and the limit is {MAX_DURATION_HOURS}. The stamp furthest "
                f"from the median ({median:.3f} s) is {outlier:.3f} s: remove that sample, or split the recording."
            )

    def iterate_events(self, progress: ProgressReporter = iter) -> Iterator[Event]:
        """Yield every pose sample and auxiliary event in arrival order."""
        arrivals = [np.array([arrival for arrival, _ in self.auxiliary_events])]
        arrivals += [stream.arrival for stream in self.streams]
        order = np.concatenate(arrivals).argsort(kind="stable")
        stream_indices = np.repeat([_AUXILIARY_STREAM_INDEX, *range(len(self.streams))], list(map(len, arrivals)))
        padding = np.zeros((len(self.auxiliary_events), SAMPLE_COLUMN_COUNT))
        samples = np.concatenate([padding, *(stream.samples for stream in self.streams)])
        channels = [stream.channel for stream in self.streams]
        for block in progress(np.array_split(order, len(order) // _EVENTS_PER_BLOCK + 1)):
            # Converting the columns avoids a list for each sample, which the garbage collector would have to scan.
            stamps, *pose_columns = samples[block].T.tolist()
            poses = zip(*pose_columns, strict=True)
            for index, stream_index, stamp, pose in zip(
                block.tolist(), stream_indices[block].tolist(), stamps, poses, strict=True
            ):
                if stream_index == _AUXILIARY_STREAM_INDEX:
                    _, event = self.auxiliary_events[index]
                    yield None, event.stamp, event
                else:
                    yield channels[stream_index], stamp, pose
