"""Counters of received and dropped samples, and messages for high drop rates."""

from collections import Counter

from omniegocap_ros.parameter_names import format_parameter

HEAD_SOURCE = "head"  # the other sources are `CUE_NAMES`
RECEIVED = "received"
JUMPS = "jumps"

# Drop reasons. The strings are part of the diagnostic value keys, so they are public.
INVALID = "invalid"
FROZEN = "frozen"
OUT_OF_ORDER = "out of order"
POSE_OUTLIER = "leap"
ISOLATED = "isolated"
TOO_FAR_FROM_HEAD = "out of reach"
CLOCK_OFFSET = "off the head's clock"
NO_TRANSFORM = "no transform"
RESTING = "resting"
HEAD_STATIONARY = "head stationary"

MAX_HEAD_GAP_S = 0.25  # a longer interval between head samples is a loss of tracking
MAX_WRIST_DISTANCE_M = 1.25  # from the head
MAX_ANKLE_DISTANCE_M = 2.2
MAX_CUE_LAG_S = 1.0  # relative to the latest head stamp plus the cue's median lead
MAX_CUE_LEAD_S = 3.0

# Each placeholder is a parameter name.
_MESSAGE_BY_REASON = {
    INVALID: "they contain zeros, NaN, out-of-range values or a non-unit quaternion, which indicates loss of tracking",
    FROZEN: "they are identical to the previous pose, which indicates loss of tracking; "
    "for a simulator, set {keep_repeats}",
    OUT_OF_ORDER: "their stamps do not increase",
    POSE_OUTLIER: "they exceed the maximum head speed; if positions are not in metres, set {units} to cm or mm",
    ISOLATED: f"their stamps are more than {MAX_HEAD_GAP_S:g} s apart; the head rate must be at least 10 Hz",
    TOO_FAR_FROM_HEAD: f"their distance from the head exceeds {MAX_WRIST_DISTANCE_M:g} m (wrists) or "
    f"{MAX_ANKLE_DISTANCE_M:g} m (ankles); "
    "check {units}, and set {hand_frame} or {foot_frame} if their frame_id is wrong",
    HEAD_STATIONARY: "they are out of reach of a head whose position is constant; "
    "the headset is not worn, or its positional tracking is lost",
    RESTING: "the controller does not move, so it is not in a hand; for a simulator, set {keep_repeats}",
    CLOCK_OFFSET: "their stamps do not match the head's at arrival",
    NO_TRANSFORM: "TF has no transform from their frame to the head's; "
    "set {hand_frame} or {foot_frame} to world or head",
}
_MESSAGE_PARAMETERS = ("keep_repeats", "units", "hand_frame", "foot_frame")


class SampleCounters(Counter[tuple[str, str]]):
    """Sample counts, keyed by (source, outcome). An outcome is `RECEIVED`, `JUMPS` or a drop reason."""

    def describe_drops(self, source: str, max_fraction: float = 0.5) -> str:
        """Return a message if more than `max_fraction` of the samples of `source` were dropped, else ""."""
        drop_counts = Counter({reason: self[source, reason] for reason in _MESSAGE_BY_REASON})
        received_count = self[source, RECEIVED]
        if drop_counts.total() <= max_fraction * received_count:
            return ""
        reason, _ = drop_counts.most_common(1)[0]
        cause = _MESSAGE_BY_REASON[reason].format(**{name: format_parameter(name) for name in _MESSAGE_PARAMETERS})
        return f"{drop_counts.total()} of {received_count} {source} samples were dropped: {cause}."

    def get_drop_counts(self) -> dict[str, int]:
        """Return the nonzero drop counts, keyed by "SOURCE REASON"."""
        return {
            f"{source} {outcome}": count
            for (source, outcome), count in sorted(self.items())
            if outcome in _MESSAGE_BY_REASON and count
        }
