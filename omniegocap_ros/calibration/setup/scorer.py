"""Accumulates evidence and decides whether the configured setup is confirmed, unconfirmed or rejected."""

from dataclasses import dataclass

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.setup.costs import (
    EVIDENCE_KINDS,
    KIND_INDEX,
    MOVEMENT_KINDS,
    SCALE_FREE_KINDS,
    UNIT_KINDS,
    compute_costs,
)
from omniegocap_ros.calibration.setup.evidence import LAG_SAMPLES, SAMPLE_STRIDE_FRAMES, sum_evidence
from omniegocap_ros.calibration.setup.explanations import Explanation, list_explanations
from omniegocap_ros.calibration.setup.interpretation import Interpreter, RawPoses
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import CueState

EXCLUSION_COST_GAP = 4.0  # an alternative that costs this much more than the best explanation is excluded
READMISSION_COST_GAP = 2.5  # hysteresis: an alternative that was excluded by evidence is readmitted below this gap
# Near the world's origin, a hand frame on the head fits many correct setups too, so it needs this much more evidence.
HAND_FRAME_COST_GAP = 6.0
# Hands can stay behind the head for many seconds, but the neck's geometry is fixed. An alternative that reverses the
# forward axis is therefore not excluded while both the pivot and the head's whole motion favour it by this much.
REVERSAL_COST_GAP = 1.0
TRUSTED_SETUP_COST = 10.0  # added to the prior of every alternative to a trusted setup
TIE_COST_GAP = 1.5  # alternatives whose evidence costs differ by less are named together
HANDEDNESS_TIE_COST_GAP = 2.5  # replaces it for the other handedness, because a wrong choice mirrors the body
MAX_NAMED_CHANGES = 3
MAX_NAMED_REASONS = 2
MIN_NAMED_REASON_COST = 1.0
MAX_ROW_INTERVAL_S = 1.5 / FPS  # a longer one is a discontinuity
MAX_CHUNK_SAMPLES = 256  # bounds the size of temporary arrays

# A wrong setup persists and an unusual movement does not, so short input needs a larger cost gap for a rejection,
# and MOVEMENT_KINDS may contribute only a limited cost to it. Both are interpolated over the input's duration.
REJECTION_DURATIONS_S = (0.0, 4.0, 15.0, 40.0, 90.0)
REJECTION_COST_GAPS = (16.0, 10.0, 6.5, 6.0, 5.0)
MAX_MOVEMENT_COSTS = (6.5, 6.5, 6.5, 10.0, 12.0)

_IS_MOVEMENT_KIND = np.array([name in MOVEMENT_KINDS for name in EVIDENCE_KINDS])
_IS_UNIT_KIND = np.array([name in UNIT_KINDS for name in EVIDENCE_KINDS])


@dataclass(frozen=True)
class SetupAssessment:
    """`status` is OK for a confirmed setup, `SETUP_UNCONFIRMED` for an unconfirmed one, and otherwise a rejection."""

    status: Status
    configured: Explanation  # the best variant of the configured setup
    alternatives: tuple[Explanation, ...]  # those not excluded, best first; empty if confirmed
    cost_gap: float  # the configured cost minus the best alternative's; positive if an alternative fits better
    tied: tuple[Explanation, ...] = ()  # the best alternatives, to be named; of both handednesses if those tie

    @property
    def is_rejected(self) -> bool:
        return self.status.code not in (StatusCode.OK, StatusCode.SETUP_UNCONFIRMED)

    def format_tied_changes(self) -> str:
        """Return the changes that fit the input best, such as `device openxr or device unity`."""
        return _format_changes(self.tied)


class SetupScorer:
    """Takes consecutive blocks of rows, of any length. A rejection is not permanent: later evidence can revoke it."""

    def __init__(
        self,
        device: DevicePreset,
        metres_per_unit: float,
        *,
        floor: float | None = None,
        stature: float | None = None,
        head_offset: np.ndarray | None = None,
        level_head: bool = False,
        is_trusted: bool = False,
    ) -> None:
        """`metres_per_unit` is 0 if unknown. `floor`, `stature` and `head_offset` (3,) are settings, in metres."""
        self.explanations = list_explanations(device, metres_per_unit, head_offset, level_head)
        self._interpreter = Interpreter(self.explanations)
        self._floor = floor
        self._stature = stature
        self._is_configured = np.array([item.is_configured for item in self.explanations])
        self._prior_costs = np.array([item.prior_cost for item in self.explanations])
        if is_trusted:
            self._prior_costs[~self._is_configured] += TRUSTED_SETUP_COST
        self._reversal_cost_gap = REVERSAL_COST_GAP + (TRUSTED_SETUP_COST if is_trusted else 0.0)
        self._requires_hand_cues = np.array([self._requires_hand_evidence(item) for item in self.explanations])
        self._has_hand_frame = np.array([item.R_tracker_hand_frame is not None for item in self.explanations])
        self._is_reversed = np.array([_is_reversed(item, self.explanations[0]) for item in self.explanations])
        self._is_usable_kind = np.array([metres_per_unit > 0 or name in SCALE_FREE_KINDS for name in EVIDENCE_KINDS])
        has_other_unit = np.array([item.metres_per_unit != metres_per_unit for item in self.explanations])
        self._uses_configured_cost = ~_IS_UNIT_KIND[:, None] & has_other_unit
        self.reset()

    @classmethod
    def from_calibration(
        cls, device: DevicePreset, calibration: Calibration, is_trusted: bool = False
    ) -> "SetupScorer":
        """Build a scorer for calibrated input. An estimated floor depends on the setup, so it is not evidence."""
        has_preset_offset = np.allclose(calibration.head_offset, device.head_offset)
        return cls(
            device,
            calibration.scale,
            floor=calibration.floor if calibration.method == "given" else None,
            stature=calibration.height,
            head_offset=None if has_preset_offset else calibration.head_offset,
            level_head=not np.allclose(calibration.R_device_head, device.head_axes),
            is_trusted=is_trusted,
        )

    def reset(self) -> None:
        """Discard all evidence."""
        self._previous_stamp = -np.inf
        self._segment = 0
        self._sums = np.zeros((2, len(EVIDENCE_KINDS), len(self.explanations)))
        self._was_plausible = np.zeros(len(self.explanations), bool)
        self._was_excluded = np.zeros(len(self.explanations), bool)
        self._history: RawPoses | None = None
        self._first_height = np.zeros((len(self.explanations), 1))
        self._row_count = 0
        self._has_hands = False
        self.assessment = self._assess_setup()

    def add_rows(self, rows: np.ndarray) -> SetupAssessment:
        """Add `rows` (T,) of `ROW_DTYPE`, where T is at least 1, and return the updated `assessment`."""
        intervals_s = np.diff(rows["stamp"], prepend=self._previous_stamp)
        segment = self._segment + np.cumsum(rows["jumped"] | (np.abs(intervals_s) > MAX_ROW_INTERVAL_S))
        self._previous_stamp = rows["stamp"][-1]
        self._segment = segment[-1]
        hands = rows["cues"][:, :2]
        poses = RawPoses(
            head_position=rows["head_pose"][:, :3],
            head_quaternion=rows["head_pose"][:, 3:],
            hand_position=hands["pose"][..., :3],
            hand_quaternion=hands["pose"][..., 3:],
            hand_seen=hands["state"] != CueState.UNSEEN.value,
            hand_oriented=hands["state"] == CueState.FULL_POSE.value,
            segment=segment,
        )
        return self.add_poses(poses)

    def add_poses(self, poses: RawPoses) -> SetupAssessment:
        """Add `poses`, and return the updated `assessment`."""
        samples = poses.select_rows(slice(-self._row_count % SAMPLE_STRIDE_FRAMES, None, SAMPLE_STRIDE_FRAMES))
        self._row_count += len(poses.segment)
        if not len(samples.segment):
            return self.assessment
        for start in range(0, len(samples.segment), MAX_CHUNK_SAMPLES):
            self._add_samples(samples.select_rows(slice(start, start + MAX_CHUNK_SAMPLES)))
        self.assessment = self._assess_setup()
        return self.assessment

    def compute_evidence_costs(self) -> np.ndarray:
        """Return the costs (kinds, E), in the order of `EVIDENCE_KINDS` and `explanations`, without the priors."""
        costs = compute_costs(self._sums) * self._is_usable_kind[:, None]
        return np.where(self._uses_configured_cost, costs[:, :1], costs)

    def _requires_hand_evidence(self, item: Explanation) -> bool:
        if item.hands_swapped or item.R_tracker_hand_frame is not None:
            return True
        variants = (variant for variant in self.explanations if variant.is_configured)
        return any(item.has_axes_of(variant, mirrored=True) for variant in variants)

    def _add_samples(self, samples: RawPoses) -> None:
        history = self._history
        if history is None:
            history = samples.select_rows(np.zeros(LAG_SAMPLES, int))
            history = history._replace(segment=history.segment.astype(np.int64) - 1)
        joined = RawPoses(*(np.concatenate(pair) for pair in zip(history, samples, strict=True)))
        poses = self._interpreter.interpret_poses(joined)
        if self._history is None:
            self._first_height = poses.tracker_position[2, :, :1].copy()
        self._sums += sum_evidence(poses, joined.segment, self._first_height, self._floor, self._stature)
        self._history = joined.select_rows(slice(-LAG_SAMPLES, None))
        self._has_hands |= bool(samples.hand_seen.any())

    def _assess_setup(self) -> SetupAssessment:
        evidence_costs = self.compute_evidence_costs()
        costs = evidence_costs.sum(0) + self._prior_costs
        configured_index = int(np.where(self._is_configured, costs, np.inf).argmin())
        is_candidate = ~self._is_configured & (self._has_hands | ~self._requires_hand_cues)
        advantages = evidence_costs[:, [configured_index]] - evidence_costs
        is_candidate &= ~self._has_hand_frame | (advantages.sum(0) > HAND_FRAME_COST_GAP)
        best_index = int(np.where(is_candidate, costs, np.inf).argmin())
        cost_gap = float(costs[configured_index] - costs[best_index])

        max_gaps = np.where(self._was_excluded, READMISSION_COST_GAP, EXCLUSION_COST_GAP)
        is_plausible = is_candidate & (costs - min(costs[configured_index], costs[best_index]) < max_gaps)
        head_advantages = np.minimum(advantages[KIND_INDEX["pivot"]], advantages[_IS_MOVEMENT_KIND].sum(0))
        is_plausible |= self._is_reversed & (head_advantages > self._reversal_cost_gap)
        self._was_plausible |= is_plausible
        self._was_excluded = self._was_plausible & ~is_plausible
        plausible_indices = [index for index in costs.argsort(kind="stable") if is_plausible[index]]
        alternatives = tuple(self.explanations[index] for index in plausible_indices)
        tied = self._select_tied(evidence_costs.sum(0), plausible_indices)

        excess_costs = advantages[:, best_index]
        configured = self.explanations[configured_index]
        # The radii do not cover a scale error, so another `metres_per_unit` is a rejection if `cost_gap` > 0.
        has_wrong_unit = cost_gap > 0 and self.explanations[best_index].metres_per_unit != configured.metres_per_unit
        if has_wrong_unit or self._is_rejected(cost_gap, excess_costs):
            status = Status(_classify_error(configured, alternatives[0], tied), _describe_rejection(excess_costs, tied))
        elif alternatives:
            status = Status(StatusCode.SETUP_UNCONFIRMED, _describe_unconfirmed_setup(cost_gap, tied))
        else:
            status = OK_STATUS
        return SetupAssessment(
            status=status, configured=configured, alternatives=alternatives, cost_gap=cost_gap, tied=tied
        )

    def _is_rejected(self, cost_gap: float, excess_costs: np.ndarray) -> bool:
        """`excess_costs` (kinds,) is the configured setup's cost minus the best alternative's."""
        duration_s = self._row_count / FPS
        max_movement_cost = np.interp(duration_s, REJECTION_DURATIONS_S, MAX_MOVEMENT_COSTS)
        discount = max(0.0, excess_costs[_IS_MOVEMENT_KIND].sum() - max_movement_cost)
        return bool(cost_gap - discount >= np.interp(duration_s, REJECTION_DURATIONS_S, REJECTION_COST_GAPS))

    def _select_tied(self, evidence_costs: np.ndarray, plausible_indices: list[int]) -> tuple[Explanation, ...]:
        """Return the alternatives to name, given the total `evidence_costs` (E,). See `SetupAssessment.tied`."""
        if not plausible_indices:
            return ()
        best_index = plausible_indices[0]
        best = self.explanations[best_index]
        tied = []
        for index in plausible_indices:
            item = self.explanations[index]
            max_gap = TIE_COST_GAP if item.is_left_handed == best.is_left_handed else HANDEDNESS_TIE_COST_GAP
            if evidence_costs[index] < evidence_costs[best_index] + max_gap:
                tied.append(item)
        tied.sort(key=lambda item: (item.prior_cost, not item.hands_swapped))
        # Many presets share their axes, and would otherwise displace the only one of the other handedness.
        required = [tied[0], *[item for item in tied if item.is_left_handed != tied[0].is_left_handed][:1]]
        return tuple([*required, *(item for item in tied if item not in required)][:MAX_NAMED_CHANGES])


def _format_changes(explanations: tuple[Explanation, ...]) -> str:
    return " or ".join(item.change for item in explanations)


def _describe_rejection(excess_costs: np.ndarray, tied: tuple[Explanation, ...]) -> str:
    """`excess_costs` (kinds,) is the configured setup's cost minus the best alternative's."""
    names = [name for name, index in KIND_INDEX.items() if excess_costs[index] > MIN_NAMED_REASON_COST]
    if "height" in names and "low_head" in names:
        names.remove("low_head")  # both describe the head's height
    names.sort(key=lambda name: -excess_costs[KIND_INDEX[name]])
    reasons = ", and ".join(EVIDENCE_KINDS[name].description for name in names[:MAX_NAMED_REASONS])
    best, *others = (item.change for item in tied)
    message = f"The tracker setup is wrong: as configured, {reasons or 'the motion is implausible'}. "
    message += f"The input fits {best}."
    if others:
        message += f" It equally fits {', or '.join(others)}: check which applies."
    return message


def _describe_unconfirmed_setup(cost_gap: float, tied: tuple[Explanation, ...]) -> str:
    if cost_gap <= 0 and any(item.hands_swapped for item in tied):
        cause = "the motion does not yet distinguish the left hand from the right"
    else:
        cause = f"the input fits {_format_changes(tied)} {'better' if cost_gap > 0 else 'too'}"
    return (
        f"The tracker setup is not confirmed, so the error radii are enlarged: {cause}. "
        "To confirm it, look left and right, walk a few steps forwards, and show both hands if tracked."
    )


def _is_reversed(alternative: Explanation, configured: Explanation) -> bool:
    """Return whether `alternative` has the up axes of `configured`, and the opposite forward axis."""
    return (
        np.allclose(alternative.world_axes[:, 2], configured.world_axes[:, 2])
        and np.allclose(alternative.head_axes[:, 2], configured.head_axes[:, 2])
        and np.allclose(alternative.head_axes[:, 0], -configured.head_axes[:, 0])
    )


def _classify_error(configured: Explanation, alternative: Explanation, tied: tuple[Explanation, ...]) -> StatusCode:
    if not np.allclose(alternative.world_axes[:, 2], configured.world_axes[:, 2]):
        return StatusCode.WRONG_UP_AXIS
    if alternative.hands_swapped:
        return StatusCode.HANDS_SWAPPED
    if alternative.R_tracker_hand_frame is not None:
        return StatusCode.WRONG_HAND_FRAME
    has_same_head_up = np.allclose(alternative.head_axes[:, 2], configured.head_axes[:, 2])
    if has_same_head_up and not np.allclose(alternative.head_axes[:, 0], configured.head_axes[:, 0]):
        return StatusCode.WRONG_FORWARD_AXIS
    if any(item.hands_swapped for item in tied):  # a preset with mirrored axes also exchanges the hands' sides
        return StatusCode.HANDS_SWAPPED
    return StatusCode.WRONG_SETUP
