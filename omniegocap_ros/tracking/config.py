"""Parameters that select the input topics and define their axes and units."""

from dataclasses import dataclass

from omniegocap_ros.options import Options, define_option

METRES_PER_UNIT = {"m": 1.0, "cm": 0.01, "mm": 0.001}
_CLOCK_OFFSET_RANGE_S = (-1e10, 1e10)  # includes the difference between boot time and Unix time
# Parameter name to default topic, in the order of `POSE_ROLES`.
DEFAULT_POSE_TOPICS = {
    "left_topic": "hands/left",
    "right_topic": "hands/right",
    "left_foot_topic": "feet/left",
    "right_foot_topic": "feet/right",
    "head_topic": "head/odom",
}


@dataclass(frozen=True)
class InputConfig(Options):
    """The device preset, topics, coordinate frames and units of the input."""

    device: str | None = define_option(
        None, "device preset name, or path of a preset file; if unset, detected from a file, and else generic"
    )
    head_topic: str | None = define_option(None, "head pose topic, TOPIC:FIELD or tf:FRAME")
    left_topic: str | None = define_option(None, "left hand pose topic, TOPIC:FIELD, tf:FRAME, or none")
    right_topic: str | None = define_option(None, "right hand pose topic, TOPIC:FIELD, tf:FRAME, or none")
    left_foot_topic: str | None = define_option(None, "left ankle pose topic, TOPIC:FIELD, tf:FRAME, or none")
    right_foot_topic: str | None = define_option(None, "right ankle pose topic, TOPIC:FIELD, tf:FRAME, or none")
    points_topic: str | None = define_option(None, "point cloud topic for floor detection, or none")
    world_frame: str | None = define_option(
        None, "overrides the name of the head's world frame; for a tf:FRAME head, the target frame of the lookup"
    )
    hand_frame: str | None = define_option(None, "overrides the frame_id of hand poses: world, head or a TF frame")
    foot_frame: str | None = define_option(None, "overrides the frame_id of ankle poses: world, head or a TF frame")
    units: str = define_option("m", "length unit of input positions", choices=tuple(METRES_PER_UNIT))
    trust_setup: bool = define_option(
        False, "count the setup as confirmed from the start; a wrong handedness may then go undetected"
    )
    keep_repeats: bool = define_option(
        False, "accept a pose that is identical to the previous one; for simulators, not for real trackers"
    )
    hand_clock_offset: float | None = define_option(
        None, "the hands' clock minus the head's, in seconds; estimated if unset", valid_range=_CLOCK_OFFSET_RANGE_S
    )
    foot_clock_offset: float | None = define_option(
        None, "the ankles' clock minus the head's, in seconds; estimated if unset", valid_range=_CLOCK_OFFSET_RANGE_S
    )

    def get_pose_topics(self) -> list[str | None]:
        """Return the pose topic parameters, indexed by `Role`."""
        return [getattr(self, name) for name in DEFAULT_POSE_TOPICS]
