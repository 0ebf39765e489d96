"""Reads the topics that `serve --record` and webxr_node write besides poses: the metadata and the finger joints."""

import json
from array import array
from dataclasses import dataclass, field, replace

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.headset_messages import FINGER_TOPICS, METADATA_TOPIC, POSE_ARRAY
from omniegocap_ros.readers.bag_storage import BagFile, iterate_payloads
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS
from omniegocap_ros.tracking.devices import list_preset_names
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.finger_joints import FINGER_JOINT_COUNT, FingerStream
from omniegocap_ros.tracking.recording import Recording


@dataclass
class _FingerSamples:
    stamps: array = field(default_factory=lambda: array("d"))
    values: array = field(default_factory=lambda: array("f"))

    def build_stream(self) -> FingerStream:
        stamps, indices = np.unique(self.stamps, return_index=True)
        return FingerStream(stamps=stamps, poses=np.asarray(self.values).reshape(-1, FINGER_JOINT_COUNT, 7)[indices])


class HeadsetTopics:
    """The metadata and finger joints of every namespace that has `METADATA_TOPIC`."""

    def __init__(self, bag_files: list[BagFile], topic_types: dict[str, str]) -> None:
        namespaces = [
            topic.removesuffix(METADATA_TOPIC)
            for topic, message_type in topic_types.items()
            if topic.endswith(METADATA_TOPIC) and message_type == ros.STRING
        ]
        self._metadata_texts = {namespace + METADATA_TOPIC: "" for namespace in namespaces}
        self._finger_samples = {
            namespace + topic: _FingerSamples()
            for namespace in namespaces
            for topic in FINGER_TOPICS
            if topic_types.get(namespace + topic) == POSE_ARRAY
        }
        if namespaces:
            for bag_file in bag_files:
                self._decode_file(bag_file)

    def attach_to_recording(self, recording: Recording) -> Recording:
        """Return `recording` with the device, floor and fingers of its head's namespace, if that has any."""
        namespace = (recording.topics[Role.HEAD] or "").removesuffix(DEFAULT_POSE_TOPICS["head_topic"])
        if not (text := self._metadata_texts.get(namespace + METADATA_TOPIC)):
            return recording
        device, floor = _parse_metadata(text)
        left, right = (self._finger_samples.get(namespace + topic, _FingerSamples()) for topic in FINGER_TOPICS)
        fingers = (left.build_stream(), right.build_stream()) if left.stamps or right.stamps else None
        return replace(recording, device=device, is_device_certain=True, floor=floor, fingers=fingers)

    def _decode_file(self, bag_file: BagFile) -> None:
        for topic, _, payload in iterate_payloads(bag_file, {*self._metadata_texts, *self._finger_samples}):
            if topic in self._metadata_texts:
                self._metadata_texts[topic] = bag_file.deserialize(payload, ros.STRING).data  # the last one applies
                continue
            message = bag_file.deserialize(payload, POSE_ARRAY)
            if len(message.poses) == FINGER_JOINT_COUNT:
                samples = self._finger_samples[topic]
                samples.stamps.append(ros.get_stamp_seconds(message))
                for pose in message.poses:
                    samples.values.fromlist(ros.to_pose_values(pose.position, pose.orientation))


def _parse_metadata(text: str) -> tuple[str, float]:
    try:
        metadata = json.loads(text)
        if metadata["device"] in list_preset_names():
            return metadata["device"], float(metadata["floor"])
    except (KeyError, TypeError, ValueError):
        pass
    raise InputError(
        f"The topic {METADATA_TOPIC} has {text!r:.200}; expected JSON with a shipped preset as device, and a floor."
    )
