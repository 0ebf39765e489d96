"""Parameters of the output for robot planners."""

from dataclasses import dataclass

from omniegocap_ros.errors import InputError
from omniegocap_ros.options import Options, define_option
from omniegocap_ros.parameter_names import format_parameter_value

DEFAULT_BODY_TIMEOUT_S = 0.16
# Contains over 98% of the surface on the validation split, also for a standing wearer with seen hands.
DEFAULT_CONFIDENCE = 0.965


def _name_both_sides(*kinds: str) -> tuple[str, ...]:
    return tuple(f"{side}_{kind}" for kind in kinds for side in ("left", "right"))


_TRUNK_PARTS = ("chest", "belly", "hips")
_ARM_PARTS = _name_both_sides("upper_arm", "forearm", "hand")
_LEG_PARTS = _name_both_sides("thigh", "shin", "foot")
PART_GROUPS = {
    "all": ("head", *_TRUNK_PARTS, *_ARM_PARTS, *_LEG_PARTS),
    "upper_body": ("head", *_TRUNK_PARTS, *_ARM_PARTS),
    "trunk": _TRUNK_PARTS,
    "arms": _ARM_PARTS,
    "hands": _name_both_sides("hand"),
    "legs": _LEG_PARTS,
    "feet": _name_both_sides("foot"),
}


def parse_body_parts(text: str) -> tuple[str, ...]:
    """Return the parts that `text`, a list of parts and groups, selects, in the order of the capsules."""
    valid_names = [*PART_GROUPS, *PART_GROUPS["all"]]
    names = [name.strip("[]'\"") for name in text.replace(",", " ").split()]
    names = [name for name in names if name]
    if not names or not set(names) <= set(valid_names):
        raise InputError(
            f"{format_parameter_value('body_parts', text)} must list one or more of {', '.join(valid_names)}."
        )
    selected_parts = {part for name in names for part in PART_GROUPS.get(name, (name,))}
    return tuple(part for part in PART_GROUPS["all"] if part in selected_parts)


@dataclass(frozen=True)
class PlannerConfig(Options):
    """The target frame, the alignment method, and the planner outputs to enable."""

    target_frame: str | None = define_option(None, "the robot's fixed, z-up frame, in which the output is published")
    alignment: str | None = define_option(
        None,
        "source of the transform from the wearer's world to target_frame: tf, touch, or identity for a shared tracker",
        choices=("tf", "touch", "identity"),
    )
    alignment_error: float = define_option(
        0.0, "position error of a tf or identity alignment, in metres; added to the radii", valid_range=(0, 1)
    )
    touch_points: str | None = define_option(
        None, "reference points of the touch alignment, in target_frame: x,y,z; x,y,z; ..."
    )
    touch_hand: str = define_option("right", "the wrist that touches the reference points", choices=("left", "right"))
    most_growth: float = define_option(
        2.0, "maximum increase of the capsules' radii after tracking is lost, in metres", valid_range=(0, 5)
    )
    body_parts: str = define_option(
        "all",
        f"the parts in the occupied space and the MoveIt object: capsule names or {', '.join(PART_GROUPS)}, "
        "separated by commas",
    )
    confidence: float = define_option(
        DEFAULT_CONFIDENCE,
        "expected fraction of each body part's true surface inside that part's capsule",
        valid_range=(0.8, 0.995),
    )
    moveit: bool = define_option(False, "publish MoveIt collision objects; requires moveit_msgs")
    moveit_topic: str = define_option(
        "/collision_object", "topic of the collision objects; /NAMESPACE/collision_object for a namespaced move_group"
    )
    nav2: bool = define_option(False, "publish point clouds for Nav2's obstacle layer and collision monitor")
    hri: bool = define_option(False, "publish the REP 155 topics under /humans/bodies; requires hri_msgs")
