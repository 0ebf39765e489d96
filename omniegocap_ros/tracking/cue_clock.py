"""Relates the clock of one cue to the head's.

The arrival order gives the lead: a sample's stamp minus the head's stamp when it arrives. A nonzero lead has two
explanations: a clock offset, or correct stamps with unequal latency. The motion of the wrists selects one. This test
never applies an offset without a lead, because real hands lead or trail the head by 0.1 s and more. For a recording
without a lead, see `offset_estimation`.
"""

import math
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.frames import SPREAD_GROWTH_M_PER_S
from omniegocap_ros.tracking.lead_classification import MAX_LEAD_S, LeadClassifier
from omniegocap_ros.tracking.offset_estimation import Confidence, OffsetEstimate
from omniegocap_ros.tracking.offset_scores import OffsetScores, sample_head_track
from omniegocap_ros.tracking.pose_buffer import PoseBuffer

_SYNCHRONIZED_LEAD_S = 0.05  # plus half the head's sample interval, which is the resolution of the lead
_MAX_TOLERATED_LEAD_S = 0.15  # up to this lead, a cue is used before the motion explains the lead
_MAX_PLAUSIBLE_LATENCY_S = 0.35  # up to this lead, latency is assumed offline and for cues without a motion test
# Above this latency, radius95 has lower coverage with the sample, even at a larger spread, than without it.
_MAX_LATENCY_S = 0.15
_RESIDUAL_OFFSET_S = 0.03  # the assumed latency difference that remains in an offset estimated from the lead

_SPEED_INTERVAL_RANGE_S = (0.03, 0.35)  # between two positions that give a speed
_LIVE_SPEED_COUNT = 20
_PEAK_TO_RMS_SPEED_RATIO = 1.6

_LEAD_COUNT = 21  # the window of the median
_MAX_LEAD_CHANGE_S = 0.1  # a larger change starts a new epoch, which discards the evidence
_MAX_SHARED_LEAD_DIFFERENCE_S = 0.05  # cues with closer leads share their evidence

_SCORING_INTERVAL_S = 1.0
_SYNCHRONIZED_SCORING_INTERVAL_S = 4.0
_SUFFICIENT_SPAN_COUNT = 200  # scoring of a synchronized cue ends here, after about 20 s of head motion

# Differences of `OffsetScores`, selected on the CMU train and validation clips.
_CONFIRMATION_MARGIN = 0.2
_SUSPECTED_OFFSET_MARGIN = 0.02
_INCONSISTENCY_MARGIN = 0.3
_MAX_PEAK_DISTANCE_S = 0.11  # from the best offset to a confirmed one
_MIN_ALTERNATIVE_DISTANCE_S = 0.5  # from the lead to the offsets compared with it, if 0 is out of the search range
_HYSTERESIS_RATIO = 2.0  # relaxes the thresholds of the current evidence


class Evidence(Enum):
    """What the motion shows about a cue's stamps."""

    NONE = auto()
    CORRECT_STAMPS = auto()  # the lead is latency
    OFFSET = auto()  # the lead is a clock offset
    SUSPECTED_OFFSET = auto()  # the lead fits better than the stamps, but not clearly
    INCONSISTENT = auto()  # neither the stamps nor the lead fit


_UNDECIDED = (Evidence.NONE, Evidence.SUSPECTED_OFFSET)


class CueClock:
    """Decides whether, and at which stamp, a cue is read. `parameter_name` is the source of `configured_offset_s`.

    An epoch is a period of constant lead. `lookahead_s` is that of the resampler, and is 0 for live input.
    """

    def __init__(self, parameter_name: str, configured_offset_s: float | None, lookahead_s: float) -> None:
        self.is_usable = True
        self.offset_s = configured_offset_s or 0.0  # the cue's clock minus the head's
        self.lead_s = self.offset_s
        self.latency_s = 0.0  # from the completion of a row to the arrival of its sample
        self.added_spread_m = 0.0  # covers the uncertainty of `offset_s`
        self.radius_margin_m = 0.0  # covers a suspected offset; unlike spread, it does not lower the cue's weight
        self.needs_second_pass = False  # the evidence or the required lookahead changed after rows were emitted
        self.required_lookahead_s = 0.0
        self._parameter_name = parameter_name
        self._is_configured = configured_offset_s is not None
        self._lookahead_s = lookahead_s
        self._leads: deque[float] = deque(maxlen=_LEAD_COUNT)
        self._is_synchronized = True
        self._has_motion_test = False
        self._mean_squared_speed = 0.0  # of the wrist, while it has a lead
        self._speed_count = 0
        self._epoch_index = -1
        self._epoch_lead_s = math.inf
        self._scores = OffsetScores(0.0)
        self._evidence = Evidence.NONE
        self._evidence_by_epoch: dict[int, Evidence] = {}  # offline only
        self._is_second_pass = False
        self.estimate: OffsetEstimate | None = None  # from a whole recording

    def set_estimate(self, estimate: OffsetEstimate) -> None:
        """Apply an `estimate` from the whole recording, before the first sample."""
        self.estimate = estimate
        if estimate.confidence is Confidence.CONFIRMED:
            self.offset_s = self.lead_s = estimate.offset_s
            self._is_configured = True
        self._apply_evidence()

    def copy_evidence(self, first_pass: "CueClock") -> None:
        """Apply the final evidence of each epoch of `first_pass` from the start of that epoch."""
        self._evidence_by_epoch = first_pass._evidence_by_epoch
        self._is_second_pass = True

    def add_lead(self, stamp_difference_s: float, head_interval_s: float) -> None:
        """Add a sample's stamp minus the stamp of the last head sample that arrived before it. Call at about 10 Hz."""
        resolution_s = head_interval_s / 2
        self._leads.append(stamp_difference_s - resolution_s)
        self.lead_s = sorted(self._leads)[len(self._leads) // 2]
        if abs(self.lead_s - self._epoch_lead_s) > _MAX_LEAD_CHANGE_S:
            self._epoch_index += 1
            self._epoch_lead_s = self.lead_s
            self._scores = OffsetScores(self.lead_s)
            self._evidence = self._evidence_by_epoch.get(self._epoch_index, Evidence.NONE)
        elif self._is_synchronized and self.is_usable and abs(self.lead_s - self.offset_s) <= _SYNCHRONIZED_LEAD_S:
            return
        expected_lead_s = self.offset_s if self._is_configured else 0.0
        self._is_synchronized = abs(self.lead_s - expected_lead_s) <= _SYNCHRONIZED_LEAD_S + resolution_s
        self._apply_evidence()

    def add_position(self, stamp: float, pose: Sequence[float], metres_per_unit: float | None) -> None:
        """Add a wrist's world pose for the motion test. Call at about 10 Hz."""
        self._has_motion_test = True
        positions = self._scores.positions
        if not self._is_synchronized and positions and metres_per_unit:
            previous_stamp, *previous_position = positions[-1]
            self._update_speed(metres_per_unit * math.dist(previous_position, pose[:3]), stamp - previous_stamp)
        positions.append((stamp, pose[0], pose[1], pose[2]))

    def _update_speed(self, distance_m: float, interval_s: float) -> None:
        """Average the squared speed: live over the recent positions, and offline over all of them."""
        min_interval_s, max_interval_s = _SPEED_INTERVAL_RANGE_S
        if min_interval_s < interval_s < max_interval_s:
            self._speed_count += 1
            count = self._speed_count if self._lookahead_s > 0 else min(self._speed_count, _LIVE_SPEED_COUNT)
            self._mean_squared_speed += ((distance_m / interval_s) ** 2 - self._mean_squared_speed) / count

    def get_status(self, cue_name: str) -> Status:
        """Return why the cue is unseen, corrected or used without verification, or `OK_STATUS`."""
        parameter = format_parameter(self._parameter_name)
        if self.estimate and self._evidence is not Evidence.INCONSISTENT:
            return Status(StatusCode.CUE_CLOCK_OFFSET, _describe_estimate(self.estimate, cue_name, parameter))
        if self._evidence is Evidence.INCONSISTENT:
            return Status(
                StatusCode.CUE_CLOCK_OFFSET,
                f"{cue_name} is treated as unseen: its motion does not match the head's at equal stamps. "
                f"Synchronize the clocks, or set {parameter}.",
            )
        if self._is_synchronized:
            return OK_STATUS
        if self._is_lead_unexplained() and abs(self.lead_s) > _MAX_TOLERATED_LEAD_S:
            return Status(
                StatusCode.CUE_CLOCK_OFFSET,
                f"{cue_name} is {'used as stamped' if self.is_usable else 'treated as unseen'}: on arrival, its "
                f"stamps are {self.lead_s:+.2f} s from the head's. Set {parameter} to {self.lead_s:.2f} if the clocks "
                "differ, or to 0 if the cause is latency.",
            )
        if not self.is_usable:
            return Status(
                StatusCode.CUE_LATE,
                f"{cue_name} is treated as unseen: it arrives {self.offset_s - self.lead_s:.2f} s after the head, "
                f"and the limit is {_MAX_LATENCY_S + self._lookahead_s:.2f} s.",
            )
        if self._evidence is Evidence.OFFSET:
            return Status(
                StatusCode.CUE_CLOCK_OFFSET,
                f"{cue_name} stamps are corrected for a clock offset of {self.offset_s:+.2f} s from the head. "
                f"Synchronize the clocks, or set {parameter}.",
            )
        return OK_STATUS

    def _is_lead_unexplained(self) -> bool:
        return self._evidence in _UNDECIDED and not (self._is_synchronized or self._is_configured)

    def _has_lead(self, lead_s: float) -> bool:
        return abs(self.lead_s - lead_s) <= _MAX_SHARED_LEAD_DIFFERENCE_S

    def _apply_evidence(self) -> None:
        """Set the attributes that the cue's buffer reads."""
        uncertainty_s = 0.0
        if self._evidence is Evidence.OFFSET and not self._is_synchronized:
            self.offset_s = self.lead_s
            uncertainty_s = _RESIDUAL_OFFSET_S
        elif not self._is_configured:
            self.offset_s = 0.0
        delay_s = 0.0 if self._is_synchronized else self.offset_s - self.lead_s
        self.latency_s = max(0.0, delay_s - self._lookahead_s)
        self.is_usable = self._evidence is not Evidence.INCONSISTENT and self.latency_s <= _MAX_LATENCY_S

        if self._is_lead_unexplained():
            assumes_latency = self._evidence is Evidence.NONE and (self._lookahead_s > 0 or not self._has_motion_test)
            if abs(self.lead_s) > (_MAX_PLAUSIBLE_LATENCY_S if assumes_latency else _MAX_TOLERATED_LEAD_S):
                self.is_usable = False
            if self._has_motion_test:
                uncertainty_s = abs(self.lead_s)
        elif delay_s > self._lookahead_s and self._evidence is not Evidence.INCONSISTENT:
            self.required_lookahead_s = max(self.required_lookahead_s, delay_s)
            self.needs_second_pass = True
        self.added_spread_m = SPREAD_GROWTH_M_PER_S * uncertainty_s
        # The network averages spread away as noise, but a time error is systematic, so it also needs a margin.
        self.radius_margin_m = 0.0
        if self._is_lead_unexplained():
            self.radius_margin_m = _PEAK_TO_RMS_SPEED_RATIO * math.sqrt(self._mean_squared_speed) * uncertainty_s
        if self.estimate and self.estimate.confidence is Confidence.SUSPECTED:
            self.radius_margin_m = max(self.radius_margin_m, self.estimate.spread_m)
        elif self.estimate:
            self.added_spread_m += self.estimate.spread_m
            self.is_usable &= self.estimate.confidence is not Confidence.AMBIGUOUS

    def _needs_scoring(self) -> bool:
        if self._is_configured or self._is_second_pass:
            return False
        if self._is_synchronized and self.is_usable:
            return self._scores.has_new_positions() and self._scores.span_count < _SUFFICIENT_SPAN_COUNT
        return True

    def _update_evidence(self, clocks: Sequence["CueClock"], classifier: LeadClassifier | None) -> None:
        sources = [clock._scores for clock in clocks if clock._has_lead(self.lead_s)]
        evidence = _classify_scores(
            self._scores.offsets_s, self._scores.compute_mean(sources), self.lead_s, self._evidence
        )
        if (
            evidence in _UNDECIDED
            and classifier
            and classifier.offset_s is not None
            and self._has_lead(classifier.lead_s)
        ):
            evidence = Evidence.OFFSET if classifier.offset_s else Evidence.CORRECT_STAMPS
        if self._is_synchronized and evidence is not Evidence.INCONSISTENT:
            evidence = Evidence.NONE
        if evidence is self._evidence:
            return
        self._evidence = evidence
        self.needs_second_pass = True
        if self._lookahead_s > 0:
            self._evidence_by_epoch[self._epoch_index] = evidence
        self._apply_evidence()


class MotionTest:
    """Periodically scores the wrists' motion, and updates the evidence of all `clocks`."""

    def __init__(self, clocks: Sequence[CueClock]) -> None:
        self._clocks = clocks
        self._previous_stamp = -math.inf
        self._test_stamp = -math.inf
        self._classifier: LeadClassifier | None = None

    def update_clocks(self, head_buffer: PoseBuffer, metres_per_unit: float) -> None:
        """Run the test if it is due at the last stamp of `head_buffer`."""
        stamp = head_buffer.stamps[-1]
        if 0 <= stamp - self._previous_stamp < _SCORING_INTERVAL_S:
            return
        self._previous_stamp = stamp
        clocks = [clock for clock in self._clocks if clock._needs_scoring()]
        elapsed_s = min(abs(stamp - self._test_stamp), _SYNCHRONIZED_SCORING_INTERVAL_S)
        has_unsynchronized_clock = not all(clock._is_synchronized for clock in clocks)
        if not clocks or not (has_unsynchronized_clock or elapsed_s == _SYNCHRONIZED_SCORING_INTERVAL_S):
            return
        self._test_stamp = stamp
        head_track = sample_head_track(head_buffer, elapsed_s)
        for clock in clocks:
            if clock._scores.positions:
                clock._scores.score_positions(head_track, metres_per_unit)
        self._classify_lead(clocks, head_track, metres_per_unit)
        for clock in clocks:
            clock._update_evidence(self._clocks, self._classifier)

    def _classify_lead(self, clocks: Sequence[CueClock], head_track: np.ndarray, metres_per_unit: float) -> None:
        """Test the accelerations of the wrists whose small lead the velocities have not explained."""
        wrists = [
            clock
            for clock in clocks
            if clock._is_lead_unexplained() and abs(clock.lead_s) <= MAX_LEAD_S and clock._scores.positions
        ]
        if not wrists:
            return
        if self._classifier is None or not wrists[0]._has_lead(self._classifier.lead_s):
            self._classifier = LeadClassifier(wrists[0].lead_s)
        if self._classifier.offset_s is None:
            tracks = [sorted(clock._scores.positions) for clock in wrists if clock._has_lead(self._classifier.lead_s)]
            self._classifier.add_tracks(head_track.T, tracks, metres_per_unit)


def _describe_estimate(estimate: OffsetEstimate, cue_name: str, parameter: str) -> str:
    offset = f"a clock offset of {estimate.offset_s:+.2f} s from the head"
    if estimate.confidence is Confidence.CONFIRMED:
        result = f"stamps are corrected for {offset}, estimated from the motion"
    elif estimate.confidence is Confidence.AMBIGUOUS:
        result = f"is treated as unseen: its motion contradicts its stamps, and fits {offset}, among others"
    else:
        result = f"is used as stamped, with {estimate.spread_m:.2f} m more radius: its motion weakly suggests {offset}"
    return f"{cue_name} {result}. Set {parameter} to the true offset, or to 0 if the stamps are correct."


def _classify_scores(offsets_s: np.ndarray, scores: np.ndarray, lead_s: float, previous: Evidence) -> Evidence:
    best_offset_s = offsets_s[scores.argmax()]
    lead_score = np.interp(lead_s, offsets_s, scores)
    if offsets_s[0] <= 0 <= offsets_s[-1]:
        zero_score = alternative_score = np.interp(0.0, offsets_s, scores)
    else:
        zero_score = -math.inf
        alternative_score = scores[np.abs(offsets_s - lead_s) >= _MIN_ALTERNATIVE_DISTANCE_S].max()
    candidates = (  # evidence, margin, minimum margin, expected peak
        (Evidence.OFFSET, lead_score - alternative_score, _CONFIRMATION_MARGIN, lead_s),
        (Evidence.CORRECT_STAMPS, zero_score - lead_score, _CONFIRMATION_MARGIN, 0.0),
        (Evidence.INCONSISTENT, scores.max() - max(zero_score, lead_score), _INCONSISTENCY_MARGIN, best_offset_s),
        (Evidence.SUSPECTED_OFFSET, lead_score - alternative_score, _SUSPECTED_OFFSET_MARGIN, best_offset_s),
    )
    for evidence, margin, min_margin, peak_s in candidates:
        ratio = _HYSTERESIS_RATIO if evidence is previous else 1.0
        if margin > min_margin / ratio and abs(best_offset_s - peak_s) <= _MAX_PEAK_DISTANCE_S * ratio:
            return evidence
    return Evidence.NONE
