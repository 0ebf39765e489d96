"""Selection of a recording's device preset and length unit from the scores of its motion."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.setup.costs import EVIDENCE_KINDS, UNIT_KINDS
from omniegocap_ros.calibration.setup.explanations import Explanation
from omniegocap_ros.calibration.setup.interpretation import RawPoses
from omniegocap_ros.calibration.setup.scorer import SetupScorer
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.motion_sampling import sample_raw_poses
from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.tracking.config import METRES_PER_UNIT
from omniegocap_ros.tracking.devices import DevicePreset, load_device_preset
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.recording import Recording

MIN_COST_GAP = 2.5  # by which a choice must beat every other, on the scale of negative log probabilities
_MIN_UNIT_CHANGE_COST_GAP = 8.0  # by which another unit must beat metres
_HAND_DISTANCE_RANGE_M = (0.15, 1.3)  # of the median distance from the head
_REACH_COST = 8.0
_DEFAULT_DEVICE = "generic"
_EULER_CONVENTION_DEVICES = (_DEFAULT_DEVICE, "unity", "unreal")  # one preset for each convention
_IS_UNIT_KIND = np.array([name in UNIT_KINDS for name in EVIDENCE_KINDS])
# Presets with the same head axes differ in their hands. The hand sources' names are prior evidence for one of them.
_OPENXR_DEVICE_BY_WORD = {
    "aim": "openxr-aim",
    **dict.fromkeys(("vive", "wand"), "vive-wands"),
    **dict.fromkeys(("grip", "controller", "controllers", "touch"), "openxr-controllers"),
}
_OPENXR_DEVICE = "openxr"
_UNNAMED_VARIANT_COST = 1.0


class SetupCandidate(NamedTuple):
    """A preset, or another explanation of the axes, with its cost. A lower cost is a better fit."""

    cost: float
    device: str | None  # None if no shipped preset applies
    explanation: Explanation


class SetupRanking(NamedTuple):
    """The setups that could explain a recording."""

    units: str  # of the candidates' costs: metres unless they clearly do not fit
    candidates: list[SetupCandidate]  # best first; empty if the head does not move
    is_unit_clear: bool = True

    def get_clear_device(self) -> str | None:
        """Return the best preset if it beats every explanation with other axes, and needs no measured mount."""
        if not self.candidates:
            return None
        best, *others = self.candidates
        if best.device is None or load_device_preset(best.device).level_head:
            return None
        rival_costs = [other.cost for other in others if not _has_same_axes(best, other)]
        return best.device if min(rival_costs, default=math.inf) - best.cost >= MIN_COST_GAP else None

    def format_presets(self, max_count: int) -> str:
        """List the best presets, each with its cost above the best explanation's."""
        if not self.candidates:
            return "none, because the head does not rotate"
        presets = [candidate for candidate in self.candidates if candidate.device][:max_count]
        return ", ".join(f"{preset.device} (+{preset.cost - self.candidates[0].cost:.1f})" for preset in presets)


def rank_setups(recording: Recording, config: CalibrationConfig) -> SetupRanking:
    """Score the shipped presets, and any preset of `config`, on the motion in `recording`."""
    device = load_device_preset(config.device or recording.device)
    units = recording.units or config.units
    poses = sample_raw_poses(recording, config)
    if poses is None or not device.metric:
        return SetupRanking(units=units, candidates=[])
    scorer = _score_poses(poses, device, units, config)
    is_unit_clear = True
    if units == "m" and not recording.units and _compute_unit_cost(scorer) >= _MIN_UNIT_CHANGE_COST_GAP:
        scorers = {name: _score_poses(poses, device, name, config) for name in METRES_PER_UNIT}
        costs = {name: _compute_unit_cost(scorers[name]) + _compute_reach_cost(poses, name) for name in scorers}
        best_units, second_units, *_ = sorted(costs, key=costs.__getitem__)
        if costs["m"] - costs[best_units] >= _MIN_UNIT_CHANGE_COST_GAP:
            units = best_units
            is_unit_clear = costs[second_units] - costs[best_units] >= MIN_COST_GAP
            scorer = scorers[units]

    named_device = _find_device_in_hand_names(recording)
    openxr_axes = load_device_preset(_OPENXR_DEVICE).head_axes
    candidates = []
    for explanation, cost in zip(scorer.explanations, scorer.compute_evidence_costs().sum(axis=0), strict=True):
        if explanation.metres_per_unit != METRES_PER_UNIT[units]:
            continue
        name = device.name if explanation.is_configured else explanation.device
        cost += explanation.prior_cost
        if explanation.device not in (None, named_device) and np.allclose(explanation.head_axes, openxr_axes):
            cost += _UNNAMED_VARIANT_COST
        candidates.append(SetupCandidate(cost=float(cost), device=name, explanation=explanation))
    candidates.sort(key=lambda candidate: candidate.cost)
    return SetupRanking(units=units, candidates=candidates, is_unit_clear=is_unit_clear)


def apply_detected_setup(recording: Recording, config: CalibrationConfig) -> None:
    """Set the device and the units of `recording` that neither it nor `config` sets, if one choice clearly fits."""
    has_device = bool(config.device or recording.device)
    if has_device and (recording.units or config.units != "m"):
        return
    ranking = rank_setups(recording, config)
    device = None if has_device else ranking.get_clear_device()
    if device not in (None, _DEFAULT_DEVICE):
        recording.device = device
        recording.notes.append(_describe_device_choice(ranking, recording))
    if not ranking.is_unit_clear:
        recording.notes.append(
            f"The positions are not in metres, and {format_parameter('units')} {ranking.units} fits only slightly "
            "better than the other unit. Set it."
        )
    elif not recording.units and ranking.units != config.units:
        recording.units = ranking.units
        recording.notes.append(f"Selected {format_parameter('units')} {ranking.units}, which fits the motion.")


def build_with_detected_euler_axes(build: Callable[[str | None], Recording], config: CalibrationConfig) -> Recording:
    """Return the recording of a table with Euler angles, whose rotations depend on the preset passed to `build`."""
    candidates = []
    recordings = {}
    for convention_device in _EULER_CONVENTION_DEVICES:
        try:
            recording = build(convention_device)
        except InputError:
            continue  # the angles contradict this convention, or else the last call of `build` reports the error
        for candidate in rank_setups(recording, config).candidates:
            if candidate.device and _has_same_euler_convention(candidate.device, convention_device):
                candidates.append(candidate)
                recordings[candidate.device] = recording
    ranking = SetupRanking(units=config.units, candidates=sorted(candidates, key=lambda candidate: candidate.cost))
    device = ranking.get_clear_device()
    if device is None:
        try:
            return build(None)
        except InputError as error:
            if not candidates:
                raise
            raise InputError(f"{error} No preset clearly fits; the best are {ranking.format_presets(4)}.") from error
    recording = recordings[device]
    recording.device = device
    recording.notes.append(_describe_device_choice(ranking, recording))
    return recording


def _score_poses(poses: RawPoses, device: DevicePreset, units: str, config: CalibrationConfig) -> SetupScorer:
    scorer = SetupScorer(
        device, METRES_PER_UNIT[units], floor=config.floor, stature=config.height, level_head=config.level_head
    )
    scorer.add_poses(poses)
    return scorer


def _compute_unit_cost(scorer: SetupScorer) -> float:
    """Return the misfit of the scorer's unit under the axes that suit it best."""
    metres_per_unit = scorer.explanations[0].metres_per_unit
    has_unit = [explanation.metres_per_unit == metres_per_unit for explanation in scorer.explanations]
    return float(scorer.compute_evidence_costs()[_IS_UNIT_KIND].sum(axis=0)[has_unit].min())


def _compute_reach_cost(poses: RawPoses, units: str) -> float:
    """Return the cost of hands at an impossible distance, which separates units that differ by a factor of 10."""
    hand_offsets = poses.hand_position - poses.head_position[:, None]
    distances = np.linalg.norm(hand_offsets, axis=2)[poses.hand_seen]
    if not len(distances):
        return 0.0
    distance_m = np.median(distances) * METRES_PER_UNIT[units]
    return 0.0 if _HAND_DISTANCE_RANGE_M[0] < distance_m < _HAND_DISTANCE_RANGE_M[1] else _REACH_COST


def _find_device_in_hand_names(recording: Recording) -> str:
    names = [stream.topic for stream in recording.streams if stream.channel.role < Role.LEFT_ANKLE]
    names += filter(None, recording.topics[: Role.LEFT_ANKLE])
    words = set(tokenize_name(" ".join(names)))
    return next((device for word, device in _OPENXR_DEVICE_BY_WORD.items() if word in words), _OPENXR_DEVICE)


def _has_same_axes(first: SetupCandidate, second: SetupCandidate) -> bool:
    is_same_side = first.explanation.hands_swapped == second.explanation.hands_swapped
    return is_same_side and first.explanation.has_axes_of(second.explanation)


def _has_same_euler_convention(first_name: str, second_name: str) -> bool:
    first = load_device_preset(first_name)
    second = load_device_preset(second_name)
    has_same_order = np.allclose(np.abs(first.world_axes), np.abs(second.world_axes))
    return has_same_order and np.allclose(first.euler_signs, second.euler_signs)


def _describe_device_choice(ranking: SetupRanking, recording: Recording) -> str:
    best, *others = ranking.candidates
    message = f"Selected {format_parameter('device')} {best.device}, whose axes fit the motion."
    variants = [other.device for other in others if other.device and _has_same_axes(best, other)]
    if variants and any(stream.channel.role != Role.HEAD for stream in recording.streams):
        message += f" These presets have the same axes, and other hands or mounts: {', '.join(variants)}."
    return message
