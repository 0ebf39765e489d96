"""The candidate explanations of a tracker's raw poses: the configured setup and its alternatives."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.tracking.config import METRES_PER_UNIT
from omniegocap_ros.tracking.devices import DevicePreset, list_preset_names, load_device_preset

# Costs are on the scale of negative log probabilities. A common error is open until evidence excludes it; a rare
# error is excluded until evidence favours it. Compare EXCLUSION_COST_GAP in scorer.py.
COMMON_ERROR_COST = 2.5
RARE_ERROR_COST = 5.5
HAND_FRAME_COST = 4.5  # rare, but less so than an axis convention that no preset has
OTHER_UP_COST = 0.5  # added for a preset with another up axis: it enlarges the occupied space most while it is open
LEVELLED_PRESET_COST = 0.5  # added for a preset of an improvised mount, so that a headset's preset is named first

LEVELLED_ROLLS_DEG = (0, 90, 180, 270)  # mounts that levelling accepts
LEVELLED_PITCHES_DEG = (0, 35)  # positive is down

_RARE_PRESETS = ("unreal", "vision-pro-teleop")  # z up, so as common errors they would stay open on ROS axes
_AXIS_TOLERANCE = 1e-5  # compared directly, because np.allclose would dominate the time to build a scorer
_DIRECTIONS = {sign + name: np.eye(3)[axis] * int(sign + "1") for axis, name in enumerate("xyz") for sign in "+-"}
_UP_DIRECTIONS = ("+z", "+y", "-y", "-z")
_MOUNT_YAWS = (("backwards", 180, COMMON_ERROR_COST), ("left", -90, RARE_ERROR_COST), ("right", 90, RARE_ERROR_COST))
_R_HEAD_OPTICAL = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])  # x right, y down, z forward
_MOUNT_ROLLS = (("on its right side", -90), ("on its left side", 90), ("upside down", 180))


@dataclass(frozen=True, eq=False)
class Explanation:
    """One interpretation of the raw poses. The columns of an axes matrix are forward, left and up."""

    change: str  # what the user must change, such as "--device unity"; empty for the configured setup
    prior_cost: float
    world_axes: np.ndarray  # (3, 3) in the tracker's world; the determinant is -1 if that is left-handed
    head_axes: np.ndarray  # (3, 3) in the head tracker's frame
    head_offset: np.ndarray  # (3,) metres from the tracker to the head joint, on the head's axes
    hand_axes: np.ndarray  # (2, 3, 3) in the left and right hand trackers' frames
    hands_oriented: np.ndarray  # (2,) bool: hand_axes is meaningful
    metres_per_unit: float  # 0 if unknown
    hands_swapped: bool = False
    scalar_first: bool = False  # quaternions arrive as w x y z
    device: str | None = None  # the preset, if the change is another preset
    R_tracker_hand_frame: np.ndarray | None = None  # (3, 3), if hand positions are in a frame on the head tracker

    @property
    def is_configured(self) -> bool:
        return not self.change

    @cached_property
    def is_left_handed(self) -> bool:
        return bool(np.linalg.det(self.world_axes) < 0)

    def has_axes_of(self, other: "Explanation", mirrored: bool = False) -> bool:
        """Return whether both agree on the world's up and the head's axes; if `mirrored`, with opposite left axes."""
        signs = [1, -1 if mirrored else 1, 1]
        up_difference = self.world_axes[:, 2] - other.world_axes[:, 2]
        head_difference = self.head_axes * signs - other.head_axes
        return (
            self.scalar_first == other.scalar_first
            and np.abs(up_difference).max() < _AXIS_TOLERANCE
            and np.abs(head_difference).max() < _AXIS_TOLERANCE
        )


def list_explanations(
    device: DevicePreset,
    metres_per_unit: float,
    head_offset: np.ndarray | None = None,
    level_head: bool = False,
) -> list[Explanation]:
    """Return the configured setup's variants, nominal first, followed by the alternatives. See `SetupScorer`."""

    def convert_preset(preset: DevicePreset) -> Explanation:
        prior_cost = RARE_ERROR_COST if preset.name in _RARE_PRESETS else COMMON_ERROR_COST
        if not np.allclose(preset.world_axes[:, 2], device.world_axes[:, 2]):
            prior_cost += OTHER_UP_COST
        if preset.level_head:
            prior_cost += LEVELLED_PRESET_COST
        return Explanation(
            change=f"{format_parameter('device')} {preset.name}",
            prior_cost=prior_cost,
            world_axes=preset.world_axes,
            head_axes=preset.head_axes,
            head_offset=preset.head_offset if head_offset is None else np.asarray(head_offset, float),
            hand_axes=preset.cue_axes[:2],
            hands_oriented=preset.cue_oriented[:2],
            metres_per_unit=metres_per_unit,
            device=preset.name,
        )

    configured = replace(convert_preset(device), change="", prior_cost=0.0, device=None)
    variants = list(_list_configured_variants(configured, level_head or device.level_head, device.gravity))
    named = [convert_preset(preset) for preset in _load_shipped_presets()]
    unnamed = [*_list_mount_rotations(configured), *_list_axis_conventions(configured)]

    alternatives = [preset for preset in named if not any(map(preset.has_axes_of, variants))]
    for candidate in unnamed:
        if not any(map(candidate.has_axes_of, variants + alternatives)):
            alternatives.append(candidate)
    return [*variants, *alternatives, *_list_format_errors(configured, device.metric), *_list_hand_frames(configured)]


@cache
def _load_shipped_presets() -> list[DevicePreset]:
    """Of presets that the evidence cannot separate, the first is named, so those with fewer requirements come first."""
    presets = map(load_device_preset, list_preset_names())
    return sorted(presets, key=lambda preset: (not preset.metric, preset.level_head, len(preset.name)))


def _list_configured_variants(configured: Explanation, level_head: bool, has_gravity: bool) -> Iterator[Explanation]:
    """Calibration estimates a levelled mount and a world without gravity, so any such rotation is as configured."""
    if has_gravity and not level_head:
        yield configured
        return
    for roll, pitch in product(LEVELLED_ROLLS_DEG, LEVELLED_PITCHES_DEG):
        R_tracker_head = Rotation.from_euler("XY", [roll, -pitch], degrees=True).as_matrix()
        world_axes = configured.world_axes if has_gravity else configured.world_axes @ R_tracker_head
        yield replace(configured, world_axes=world_axes, head_axes=configured.head_axes @ R_tracker_head)


def _list_mount_rotations(configured: Explanation) -> Iterator[Explanation]:
    for direction, yaw_deg, cost in _MOUNT_YAWS:
        head_axes = configured.head_axes @ Rotation.from_euler("z", yaw_deg, degrees=True).as_matrix()
        change = f"a preset file with another head.forward (the tracker faces {direction})"
        yield replace(configured, change=change, prior_cost=cost, head_axes=head_axes)
    for position, roll_deg in _MOUNT_ROLLS:
        head_axes = configured.head_axes @ Rotation.from_euler("x", roll_deg, degrees=True).as_matrix()
        change = f"a preset file with another head.up (the tracker is {position})"
        yield replace(configured, change=change, prior_cost=COMMON_ERROR_COST + OTHER_UP_COST, head_axes=head_axes)


def _list_axis_conventions(configured: Explanation) -> Iterator[Explanation]:
    """Yield conventions that the world and the head share, and the mirror image of the configured axes."""
    mirror = np.array([1, -1, 1])
    yield replace(
        configured,
        change=f"a preset file with world.left_handed: {str(not configured.is_left_handed).lower()}",
        prior_cost=RARE_ERROR_COST,
        world_axes=configured.world_axes * mirror,
        head_axes=configured.head_axes * mirror,
        hand_axes=configured.hand_axes * mirror,
    )
    for up, forward, left_handed in product(_UP_DIRECTIONS, _DIRECTIONS, (False, True)):
        if up[1] == forward[1]:
            continue
        left = np.cross(_DIRECTIONS[up], _DIRECTIONS[forward]) * (-1 if left_handed else 1)
        axes = np.column_stack([_DIRECTIONS[forward], left, _DIRECTIONS[up]])
        yield replace(
            configured,
            change=f"a preset file with forward: {forward}, up: {up}, left_handed: {str(left_handed).lower()}",
            prior_cost=RARE_ERROR_COST,
            world_axes=axes,
            head_axes=axes,
            hand_axes=np.array([axes, axes]),
        )


def _list_hand_frames(configured: Explanation) -> Iterator[Explanation]:
    """Yield frames on the head in which the hands may be given, although they are labelled with the world frame."""
    parameter = format_parameter("hand_frame")
    unoriented = replace(configured, prior_cost=HAND_FRAME_COST, hands_oriented=np.zeros(2, bool))
    yield replace(unoriented, change=f"{parameter} head", R_tracker_hand_frame=np.eye(3))
    R_tracker_optical = configured.head_axes @ _R_HEAD_OPTICAL
    if not np.allclose(R_tracker_optical, np.eye(3)):
        change = f"{parameter} set to the TF frame of a camera on the head (the hands are on its optical axes)"
        yield replace(unoriented, change=change, R_tracker_hand_frame=R_tracker_optical)


def _list_format_errors(configured: Explanation, is_metric: bool) -> Iterator[Explanation]:
    yield replace(
        configured, change="swapping the left and right hand topics", prior_cost=COMMON_ERROR_COST, hands_swapped=True
    )
    yield replace(
        configured,
        change="reordering the quaternions from w x y z to x y z w",
        prior_cost=RARE_ERROR_COST,
        scalar_first=True,
    )
    for name, metres_per_unit in METRES_PER_UNIT.items():
        if is_metric and not math.isclose(metres_per_unit, configured.metres_per_unit):
            change = f"{format_parameter('units')} {name}"
            yield replace(configured, change=change, prior_cost=RARE_ERROR_COST, metres_per_unit=metres_per_unit)
