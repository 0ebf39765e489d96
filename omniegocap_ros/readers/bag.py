"""Reader of ROS 1 and ROS 2 bags."""

import re
from array import array
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from omniegocap_ros.errors import InputError, is_allocation_error
from omniegocap_ros.files import unwind_on_termination
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.pose_fields import create_pose_decoder, split_field_source
from omniegocap_ros.messages.sensor_messages import decode_detections, decode_point_cloud
from omniegocap_ros.messages.transform_decoder import TransformDecoder
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.bag_stamps import repair_stamps
from omniegocap_ros.readers.bag_storage import (
    BagFile,
    TopicInfo,
    iterate_payloads,
    merge_topics,
    open_bag_file,
)
from omniegocap_ros.readers.field_sources import build_source_types, describe_unused_hand_topics
from omniegocap_ros.readers.headset_topics import HeadsetTopics
from omniegocap_ros.readers.recording_files import group_bag_files, list_bag_files
from omniegocap_ros.readers.role_inference import infer_role
from omniegocap_ros.readers.source_motion import SourceMotion
from omniegocap_ros.readers.source_names import TF_PREFIX
from omniegocap_ros.readers.topic_selection import (
    find_candidate_topics,
    may_have_poses_on_tf,
    select_cloud_topic,
    select_pose_topics,
)
from omniegocap_ros.tracking.config import METRES_PER_UNIT, InputConfig
from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.events import CUE_ROLES, TF_ROLES, Channel, Detections, PointCloud, Role
from omniegocap_ros.tracking.recording import AuxiliaryEvent, PoseStream, Recording

MAX_DECODED_POINT_COUNT = 3_000_000  # once this many points are decoded, the remaining clouds are skipped
_WRIST_ROLES = (Role.LEFT_WRIST, Role.RIGHT_WRIST)
_MAX_DUPLICATE_POSE_DISTANCE_M = 0.05  # median, between a topic's positions and those of its own frame in TF
_FRAME_NAME_PATTERN = re.compile(rb"[A-Za-z_/][\w/]{3,}")
_HAND_NAME_PATTERN = re.compile(rb"(?i)hand|wrist|controller")
# The index of the source message, then the stamp and `x y z qx qy qz qw`.
_SAMPLE_DTYPE = np.dtype([("message_index", float), ("sample", float, 8)])


def find_bag_files(path: Path) -> list[Path]:
    """Return the files of the one bag at `path`, a file or directory, in the order of their split indices."""
    paths = list_bag_files(path)
    if (bag_count := len(group_bag_files(paths))) > 1:
        file_names = ", ".join(sorted(file_path.name for file_path in paths))
        raise InputError(f"The directory contains {bag_count} bags. Pass the files to read: {file_names}.")
    return paths


def list_topics(path: Path) -> dict[str, TopicInfo]:
    """Return each topic's message type and count, summed over the bag's files."""
    with _open_bag(path) as bag_files:
        return _merge_file_topics(bag_files)


def read_bag(path: Path, config: InputConfig, with_cloud: bool, cameras: Iterable[Camera] = ()) -> Recording:
    """Read the pose topics that `config` selects, the keypoints of `cameras` and, if `with_cloud`, the point clouds."""
    with _open_bag(path) as bag_files:
        topics = _merge_file_topics(bag_files)
        topic_types = {topic: info.message_type for topic, info in topics.items() if info.message_count}
        headset_topics = HeadsetTopics(bag_files, topic_types)
        decoder = _BagDecoder(bag_files, topic_types)
        tf_roles = {
            topic: Role.TF_STATIC if topic.endswith("static") else Role.TF
            for topic, message_type in topic_types.items()
            if message_type == ros.TF_MESSAGE
        }

        cloud_topic = select_cloud_topic(topic_types, config) if with_cloud else None
        source_types = build_source_types(bag_files, topic_types, config)
        candidate_topics = find_candidate_topics(source_types, config)
        decoder.decode_topics(candidate_topics, cloud_topic, _match_camera_topics(topic_types, cameras))
        # TF is often most of a bag's messages, so it is decoded only as a source of poses or to convert frames.
        has_other_heads = list(candidate_topics.values()).count(Role.HEAD) > 1
        missing_wrists = {role for role in _WRIST_ROLES if not config.get_pose_topics()[role]} - set(
            candidate_topics.values()
        )
        if (
            may_have_poses_on_tf(source_types, config)
            or has_other_heads
            or _requires_tf(decoder, config)
            or _has_tf_frame(bag_files, tf_roles, missing_wrists)
        ):
            decoder.decode_topics(tf_roles)

    metres_per_unit = METRES_PER_UNIT[config.units] if load_device_preset(config.device).metric else None
    selection = select_pose_topics(source_types, config, SourceMotion(decoder.build_streams(), metres_per_unit))
    decoder.discard_topics(candidate_topics.keys() - set(selection.sources))
    has_tf_source = any(source and source.startswith(TF_PREFIX) for source in selection.sources)
    if not has_tf_source and not _requires_tf(decoder, config):
        decoder.discard_topics(tf_roles)
    recording = decoder.build_recording()
    recording.topics = selection.sources
    recording.cloud_topic = cloud_topic
    recording.notes += [bag_file.warning for bag_file in bag_files if bag_file.warning] + selection.notes
    recording.streams = [_correct_own_frame(stream, recording) for stream in recording.streams]
    unused_topics = describe_unused_hand_topics(topic_types, selection.sources, selection.notes)
    if unused_topics and "none" not in (config.left_topic, config.right_topic):
        recording.notes.append(
            f"Warning: named like a hand, but not used: {unused_topics}. Select a pose with "
            f"{format_parameter('left_topic')} or {format_parameter('right_topic')}, as TOPIC or TOPIC:FIELD."
        )
    return headset_topics.attach_to_recording(recording)


def _has_tf_frame(bag_files: list[BagFile], tf_topics: Container[str], roles: set[Role]) -> bool:
    """Return whether TF names one of `roles`. Searching the payloads is much faster than deserializing them."""
    if not roles:
        return False
    payloads = (payload for bag_file in bag_files for _, _, payload in iterate_payloads(bag_file, tf_topics))
    names = (
        name
        for payload in payloads
        if _HAND_NAME_PATTERN.search(payload)
        for name in _FRAME_NAME_PATTERN.findall(payload)
    )
    return any(infer_role(name.decode()) in roles for name in names if _HAND_NAME_PATTERN.search(name))


def _correct_own_frame(stream: PoseStream, recording: Recording) -> PoseStream:
    """Relabel a cue whose header names the frame that it tracks, so that its pose is not applied twice."""
    channel = stream.channel
    if channel.role not in CUE_ROLES or not channel.frame_id:
        return stream
    for edge in recording.streams:
        if edge.channel.role != Role.TF or edge.channel.child_frame_id != channel.frame_id:
            continue
        edge_positions = edge.samples[
            np.searchsorted(edge.arrival, stream.arrival).clip(max=len(edge.arrival) - 1), 1:4
        ]
        distance = np.median(np.linalg.norm(stream.samples[:, 1:4] - edge_positions, axis=1))
        if distance < _MAX_DUPLICATE_POSE_DISTANCE_M:
            recording.notes.append(
                f"The poses of {stream.topic} equal the transform of their own frame {channel.frame_id!r}, "
                f"so they were read in its parent, {edge.channel.frame_id!r}."
            )
            return stream._replace(channel=channel._replace(frame_id=edge.channel.frame_id))
    return stream


@contextmanager
def _open_bag(path: Path) -> Iterator[list[BagFile]]:
    try:
        with unwind_on_termination(), ExitStack() as exit_stack:
            yield [open_bag_file(file_path, exit_stack) for file_path in find_bag_files(path)]
    except InputError:
        raise
    except Exception as error:  # the storage libraries have no common exception class
        if is_allocation_error(error):
            raise
        raise InputError(f"Cannot read the input as a bag: {str(error) or type(error).__name__}") from error


def _merge_file_topics(bag_files: list[BagFile]) -> dict[str, TopicInfo]:
    return merge_topics(entry for bag_file in bag_files for entry in bag_file.topics.items())


def _match_camera_topics(topics: Iterable[str], cameras: Iterable[Camera]) -> dict[str, Camera]:
    """Map each keypoint or heatmap topic, in any namespace, to its camera."""
    camera_by_suffix = {
        f"cameras/{camera.name}/{name}": camera for camera in cameras for name in ("keypoints", "heatmaps")
    }
    camera_by_topic = {
        topic: camera for suffix, camera in camera_by_suffix.items() for topic in topics if topic.endswith(suffix)
    }
    if camera_by_suffix and not camera_by_topic:
        raise InputError(
            f"The bag has no topic for the cameras of {format_parameter('rig')}; expected at least one of "
            f"{', '.join(camera_by_suffix)}."
        )
    return camera_by_topic


def _requires_tf(decoder: "_BagDecoder", config: InputConfig) -> bool:
    """Return whether the decoded topics and the parameters have frames other than one head's world and child frames."""
    head_channels = [channel for channel in decoder.get_channels() if channel.role == Role.HEAD]
    world_frames = {channel.frame_id for channel in head_channels}
    head_frames = {"", *world_frames, *(channel.child_frame_id for channel in head_channels)}
    configured_tf_frames = {config.hand_frame, config.foot_frame} - {None, "world", "head"}
    return bool(decoder.get_frame_ids() - head_frames or configured_tf_frames)


class _BagDecoder:
    """Accumulates the samples of selected topics, in one pass over the bag per call of `decode_topics`."""

    def __init__(self, bag_files: list[BagFile], topic_types: dict[str, str]) -> None:
        self._bag_files = bag_files
        self._topic_types = topic_types
        # One element per message. The sequence number orders consecutive messages that have the same log time.
        self._log_times_ns = array("q")
        self._sequence_numbers = array("q")
        # By topic and channel, in the layout of `_SAMPLE_DTYPE`.
        self._samples: dict[tuple[str, Channel], array] = defaultdict(lambda: array("d"))
        self._auxiliary_events: list[tuple[int, PointCloud | Detections]] = []  # each with its message index

    def get_channels(self) -> list[Channel]:
        return [channel for _, channel in self._samples]

    def get_frame_ids(self) -> set[str]:
        """Return the header frames of the pose topics and clouds decoded so far."""
        cloud_frames = {event.frame_id for _, event in self._auxiliary_events if isinstance(event, PointCloud)}
        return cloud_frames | {channel.frame_id for channel in self.get_channels() if channel.role not in TF_ROLES}

    def discard_topics(self, topics: Container[str]) -> None:
        for key in [key for key in self._samples if key[0] in topics]:
            del self._samples[key]

    def decode_topics(
        self,
        role_by_source: Mapping[str, Role],
        cloud_topic: str | None = None,
        camera_by_topic: Mapping[str, Camera] | None = None,
    ) -> None:
        """Decode the pose sources and TF topics in `role_by_source`, the clouds and the camera keypoints."""
        camera_by_topic = camera_by_topic or {}
        tf_topics = {topic for topic, role in role_by_source.items() if role in TF_ROLES}
        pose_sources = [source for source in role_by_source if source not in tf_topics]
        topics = {*tf_topics, *camera_by_topic, *(split_field_source(source)[0] for source in pose_sources)}
        if cloud_topic:
            topics.add(cloud_topic)
        point_count = 0
        for bag_file in self._bag_files:
            pose_decoders = defaultdict(list)
            for source in pose_sources:
                topic, field_path = split_field_source(source)
                decoder = create_pose_decoder(
                    role_by_source[source], self._topic_types[topic], field_path, bag_file.deserialize
                )
                pose_decoders[topic].append((source, decoder))
            tf_decoders = {topic: TransformDecoder(role_by_source[topic], bag_file.deserialize) for topic in tf_topics}
            previous_log_time_ns = None
            sequence_number = 0
            messages = enumerate(iterate_payloads(bag_file, topics), start=len(self._log_times_ns))
            for message_index, (topic, log_time_ns, payload) in messages:
                sequence_number = sequence_number + 1 if log_time_ns == previous_log_time_ns else 0
                previous_log_time_ns = log_time_ns
                self._log_times_ns.append(log_time_ns)
                self._sequence_numbers.append(sequence_number)

                if topic in pose_decoders:
                    for source, decode_pose in pose_decoders[topic]:
                        if sample := decode_pose(payload):
                            channel, stamp, pose = sample
                            self._samples[source, channel].fromlist([message_index, stamp, *pose])
                elif topic in tf_topics:
                    for channel, stamp, pose in tf_decoders[topic](payload):
                        self._samples[topic, channel].fromlist([message_index, stamp, *pose])
                elif topic in camera_by_topic:
                    message = bag_file.deserialize(payload, self._topic_types[topic])
                    self._auxiliary_events.append((message_index, decode_detections(camera_by_topic[topic], message)))
                elif point_count < MAX_DECODED_POINT_COUNT:
                    cloud = decode_point_cloud(bag_file.deserialize(payload, ros.POINT_CLOUD))
                    self._auxiliary_events.append((message_index, cloud))
                    point_count += len(cloud.points)

    def build_streams(self) -> list[PoseStream]:
        """Return the samples with their header stamps, ordered by log time."""
        arrival_ranks = self._get_arrival_ranks()
        streams = []
        for (topic, channel), values in self._samples.items():
            rows = np.frombuffer(values, _SAMPLE_DTYPE)
            arrival = arrival_ranks[rows["message_index"].astype(int)]
            streams.append(PoseStream(topic=topic, channel=channel, arrival=arrival, samples=rows["sample"]))
        return streams

    def _get_arrival_ranks(self) -> np.ndarray:
        return _compute_arrival_ranks(np.asarray(self._log_times_ns), np.asarray(self._sequence_numbers))

    def build_recording(self) -> Recording:
        """Order the samples by log time, which also replaces missing and broken stamps."""
        streams = self.build_streams()
        arrival_ranks = self._get_arrival_ranks()
        log_times_s = np.asarray(self._log_times_ns) * 1e-9
        message_indices = [np.frombuffer(values, _SAMPLE_DTYPE)["message_index"] for values in self._samples.values()]
        uses_log_clock, notes = repair_stamps(
            streams, [log_times_s[indices.astype(int)] for indices in message_indices]
        )
        auxiliary_events: list[tuple[float, AuxiliaryEvent]] = [
            (float(arrival_ranks[index]), event._replace(stamp=float(log_times_s[index])) if uses_log_clock else event)
            for index, event in self._auxiliary_events
        ]
        return Recording(streams=streams, auxiliary_events=auxiliary_events, notes=notes)


def _compute_arrival_ranks(log_times_ns: np.ndarray, sequence_numbers: np.ndarray) -> np.ndarray:
    """Rank messages by log time, then by sequence number. Messages that are equal in both get the same rank."""
    order = np.lexsort((sequence_numbers, log_times_ns))
    differs_from_previous = (np.diff(log_times_ns[order]) != 0) | (np.diff(sequence_numbers[order]) != 0)
    ranks = np.zeros(len(order))
    ranks[order[1:]] = np.cumsum(differs_from_previous)
    return ranks
