"""Serialization of the topics that have one message for each frame of the body, for nodes and written bags."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import DEFAULT_PREFIX
from omniegocap_ros.messages.markers import serialize_body_markers
from omniegocap_ros.messages.message_template import STAMP_DTYPE, MessageTemplate, make_record_header
from omniegocap_ros.messages.urdf import HINGE_NAMES, build_body_urdf, compute_hinge_angles
from omniegocap_ros.model.config import FORECAST_HORIZONS_S

_TEMPLATE_CACHE_SIZE = 8
_GROUND_TRANSFORM_INDEX = sk.JOINT_COUNT  # follows the joints' transforms


class BodyMessageBuilder:
    """Builds the messages of `BODY_TOPICS`. `prefix` is prepended to each joint's TF frame."""

    def __init__(self, prefix: str = DEFAULT_PREFIX) -> None:
        self._prefix = prefix
        self._betas_bytes = b""  # the body shape that `_bone_offsets` was computed for
        self._bone_offsets = np.zeros((sk.JOINT_COUNT, 3))

    def build_messages(
        self,
        motion: Motion,
        is_topic_enabled: Callable[[str], bool] = lambda topic: True,
        age: float = 0.0,
        publish_time: float = 0.0,
    ) -> Iterator[tuple[str, list[bytes]]]:
        """Yield each topic with one payload per frame of `motion`, with the most latency-sensitive topic first.

        `motion` must have one body shape. The URDF is yielded once, and only when that shape changes.
        `is_topic_enabled` can disable TF, joint states and markers. `age` and `publish_time` are fields of BodyState.
        """
        yield "body/state", serialize_body_states(motion, age, publish_time)
        if motion.open_betas[-1].tobytes() != self._betas_bytes:
            self._betas_bytes = motion.open_betas[-1].tobytes()
            self._bone_offsets = motion.body.compute_offsets(motion.betas)
            urdf = ros.get_message_classes().String(data=build_body_urdf(self._bone_offsets, self._prefix))
            yield "body/robot_description", [ros.serialize_message(urdf)]
        if is_topic_enabled("/tf"):
            yield "/tf", self._serialize_transforms(motion)
        if is_topic_enabled("body/joint_states"):
            yield "body/joint_states", _serialize_joint_states(motion)
        if is_topic_enabled("body/markers"):
            yield "body/markers", serialize_body_markers(motion)

    def _serialize_transforms(self, motion: Motion) -> list[bytes]:
        template = _make_transform_template(motion.frame_id, self._prefix)
        records = template.make_records(motion.stamps)
        joint_poses = records["poses"][:, : sk.JOINT_COUNT]
        joint_poses[..., :3] = self._bone_offsets
        joint_poses[:, sk.PELVIS, :3] = motion.joints[:, sk.PELVIS]
        joint_poses[..., 3:] = to_quaternions_xyzw(sk.to_local(motion.rotations))
        ground_poses = records["poses"][:, _GROUND_TRANSFORM_INDEX]
        ground_poses[:, :2] = motion.joints[:, sk.PELVIS, :2]
        ground_poses[:, 2] = motion.ground
        ground_poses[:, 6] = 1
        return template.serialize_records(records)


def serialize_body_states(motion: Motion, age: float = 0.0, publish_time: float = 0.0) -> list[bytes]:
    """Serialize a BodyState for each frame of `motion`, which must have one body shape."""
    template = _make_state_template(motion.frame_id, motion.body.name, motion.forecast.shape[1])
    records = template.make_records(motion.stamps)
    for name in ("segment", "joints", "radius95", "observed", "open_betas", "contacts", "radius_margin"):
        records[name] = getattr(motion, name)
    quaternions = to_quaternions_xyzw(np.concatenate([motion.rotations, motion.head_rotation[:, None]], 1))
    records["orientations"] = quaternions[:, : sk.JOINT_COUNT]
    records["head"] = np.concatenate([motion.head_position, quaternions[:, sk.JOINT_COUNT]], 1)
    records["floor"] = motion.ground
    records["forecast"] = motion.forecast
    records["forecast_radius95"] = motion.forecast_radius95
    records["betas"] = 0 if motion.body.is_open else motion.betas
    records["smpl_poses"], records["trans"] = motion.compute_smpl_parameters()
    records["age"] = age
    records["publish_time"] = publish_time
    return template.serialize_records(records)


def _serialize_joint_states(motion: Motion) -> list[bytes]:
    template = _make_joint_state_template()
    records = template.make_records(motion.stamps)
    records["position"] = compute_hinge_angles(sk.to_local(motion.rotations))
    return template.serialize_records(records)


@lru_cache(maxsize=_TEMPLATE_CACHE_SIZE)
def _make_state_template(frame_id: str, body_model: str, horizon_count: int) -> MessageTemplate:
    types = ros.get_message_classes()
    fields = [
        ("stamp", STAMP_DTYPE),
        ("segment", "<u4"),
        ("joints", "<f8", (sk.JOINT_COUNT, 3)),
        ("orientations", "<f8", (sk.JOINT_COUNT, 4)),
        ("radius95", "<f4", (sk.JOINT_COUNT,)),
        ("observed", "?", (sk.CUE_COUNT,)),
        ("head", "<f8", (7,)),
        ("floor", "<f8"),
        ("forecast", "<f8", (horizon_count, sk.JOINT_COUNT, 3)),
        ("forecast_radius95", "<f4", (horizon_count, sk.JOINT_COUNT)),
        ("betas", "<f8", (BETA_COUNT,)),
        ("open_betas", "<f8", (BETA_COUNT,)),
        ("smpl_poses", "<f8", (sk.JOINT_COUNT, 3)),
        ("trans", "<f8", (3,)),
        ("age", "<f8"),
        ("publish_time", "<f8"),
        ("contacts", "<f4", (len(sk.FEET),)),
        ("radius_margin", "<f4", (sk.JOINT_COUNT,)),
    ]

    def build_message(record: Any) -> Any:
        return types.BodyState(
            header=make_record_header(record, frame_id),
            segment=int(record["segment"]),
            joints=ros.make_points(record["joints"]),
            orientations=[types.Quaternion(*quaternion) for quaternion in record["orientations"].tolist()],
            radius95=record["radius95"],
            observed=record["observed"],
            head=ros.make_pose(record["head"].tolist()),
            floor=float(record["floor"]),
            forecast_horizons=np.array(FORECAST_HORIZONS_S[:horizon_count], np.float32),
            forecast_joints=ros.make_points(record["forecast"]),
            forecast_radius95=record["forecast_radius95"].ravel(),
            body_model=body_model,
            betas=record["betas"],
            open_betas=record["open_betas"],
            root_orient=record["smpl_poses"][sk.PELVIS],
            pose_body=record["smpl_poses"][1:].ravel(),
            trans=record["trans"],
            age=float(record["age"]),
            publish_time=float(record["publish_time"]),
            contacts=record["contacts"],
            radius_margin=record["radius_margin"],
        )

    return MessageTemplate(np.dtype(fields), build_message)


@lru_cache(maxsize=_TEMPLATE_CACHE_SIZE)
def _make_transform_template(frame_id: str, prefix: str) -> MessageTemplate:
    child_ids = [prefix + name for name in (*sk.JOINT_NAMES, "ground")]
    parent_ids = [frame_id, *(child_ids[parent] for parent in sk.PARENTS[1:]), frame_id]

    def build_message(record: Any) -> Any:
        transforms = []
        for parent_id, child_id, pose in zip(parent_ids, child_ids, record["poses"].tolist(), strict=True):
            transform = ros.make_transform(0, parent_id, child_id, pose)
            transform.header = make_record_header(record, parent_id)
            transforms.append(transform)
        return ros.get_message_classes().TFMessage(transforms=transforms)

    return MessageTemplate(np.dtype([("stamp", STAMP_DTYPE), ("poses", "<f8", (len(child_ids), 7))]), build_message)


@cache
def _make_joint_state_template() -> MessageTemplate:
    def build_message(record: Any) -> Any:
        return ros.get_message_classes().JointState(
            header=make_record_header(record, ""),
            name=HINGE_NAMES,
            position=record["position"],
            velocity=np.zeros(0),
            effort=np.zeros(0),
        )

    return MessageTemplate(np.dtype([("stamp", STAMP_DTYPE), ("position", "<f8", (len(HINGE_NAMES),))]), build_message)
