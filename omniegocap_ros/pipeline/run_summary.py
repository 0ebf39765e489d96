"""Summary of a reconstruction: its input sources, output coverage and calibration."""

from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import CUE_NAMES
from omniegocap_ros.calibration.calibration import Calibration, load_calibration
from omniegocap_ros.calibration.mount.corrections import Corrections, describe_corrections
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.tracking.drop_statistics import MAX_HEAD_GAP_S
from omniegocap_ros.tracking.events import CUE_ROLES, POSE_ROLES, Role
from omniegocap_ros.tracking.recording import MAX_DURATION_HOURS, Recording, find_valid_head_samples

_MIN_REPORTED_DURATION_S = 0.1  # a shorter difference is the rounding of stamps to frames
_MIN_CLOCK_RESET_S = 0.5  # a smaller backward step of the stamp is an out-of-order sample
_MAX_SAMPLE_INTERVAL_S = 1.0  # a longer interval does not show that a stream's clock is running
_MIN_REPORTED_GROUND_RANGE_M = 0.25
_DESCRIPTION_BY_CAUSE = {
    "no_head_samples": f"no head samples for over {MAX_HEAD_GAP_S:g} s",
    "invalid_head_samples": "invalid head samples (zeros, NaN or a non-unit quaternion)",
    "frozen_head_samples": "head samples identical to the previous one",
    "before_first_body": "head samples before the first body (calibration was incomplete, or they failed a check)",
    "rejected": "head samples after the first body that failed a tracking or plausibility check",
}


@dataclass(frozen=True)
class RunSummary:
    """The sources, coverage and calibration of one reconstruction. `str` gives the lines that the command prints."""

    sources: dict[str, str]  # the topic, column or file of `head`, and of each cue and `points` that has one
    device: str
    input_duration_s: float
    body_duration_s: float
    missing_durations_s: dict[str, float]  # the rest of the input, by cause; `Motion.notes` names the failed checks
    seen_fractions: dict[str, float]  # of the output frames, by cue name
    floor: float
    floor_source: str  # "given", "saved" (in a calibration file) or "estimated"
    is_floor_from_feet: bool  # no floor, point cloud or stance defined it
    ground_range: tuple[float, float]  # the lowest and highest z of the ground under the wearer
    height: float
    height_source: str  # same values as `floor_source`
    corrections: Corrections = field(default_factory=dict)  # of the preset's offsets and tilt, from the motion

    @property
    def body_fraction(self) -> float:
        """The fraction of the input's duration that gave a body."""
        return self.body_duration_s / self.input_duration_s

    def __str__(self) -> str:
        lines = [f"head: {self.sources['head']} (device {self.device})"]
        for name, fraction in self.seen_fractions.items():
            if name in self.sources:
                lines.append(f"{name}: {self.sources[name]}, seen in {fraction:.0%} of frames")
            elif name.endswith("wrist"):
                lines.append(f"{name}: none")
        if "points" in self.sources:
            lines.append(f"points: {self.sources['points']}")
        lines.append(
            f"body: {self.body_duration_s:.1f} s of {self.input_duration_s:.1f} s of input ({self.body_fraction:.0%})"
        )
        for cause, duration_s in self.missing_durations_s.items():
            lines.append(f"no body for {duration_s:.1f} s: {_DESCRIPTION_BY_CAUSE[cause]}")
        floor_source = "estimated from the feet" if self.is_floor_from_feet else self.floor_source
        lines.append(f"floor: z = {self.floor:.2f} m ({floor_source})")
        if self.ground_range[1] - self.ground_range[0] > _MIN_REPORTED_GROUND_RANGE_M:
            lines.append(f"ground: z = {self.ground_range[0]:.2f} to {self.ground_range[1]:.2f} m")
        lines.append(f"height: {self.height:.2f} m ({self.height_source})")
        return "\n".join(lines + describe_corrections(self.corrections))


@dataclass(frozen=True)
class SummarizedMotion(Motion):
    """A motion with the summary of the run that produced it."""

    summary: RunSummary = field(kw_only=True)


def attach_summary(
    motion: Motion, recording: Recording, settings: Settings, calibration: Calibration | None = None
) -> SummarizedMotion:
    """Return `motion`, which was reconstructed from `recording` with `settings`, with its summary."""
    settings = recording.merge_metadata_into(settings)
    body_duration_s = len(motion.stamps) / motion.frame_rate
    input_duration_s, missing_durations_s = _measure_coverage(motion, recording, settings)
    height, height_source = _get_height(motion, settings)
    floor_source = "saved" if settings.calibration else "estimated"
    summary = RunSummary(
        sources=get_sources(recording, settings),
        device=settings.device or "generic",
        input_duration_s=max(input_duration_s, body_duration_s),
        body_duration_s=body_duration_s,
        missing_durations_s=missing_durations_s,
        seen_fractions=dict(zip(CUE_NAMES, motion.observed.mean(axis=0).tolist(), strict=True)),
        floor=motion.floor,
        floor_source=floor_source if settings.floor is None else "given",
        is_floor_from_feet=calibration is not None and calibration.method == "feet",
        ground_range=(float(motion.ground.min()), float(motion.ground.max())),
        height=height,
        height_source=height_source,
        corrections=calibration.corrections if calibration else {},
    )
    return SummarizedMotion(**{item.name: getattr(motion, item.name) for item in fields(Motion)}, summary=summary)


def measure_tracked_duration(recording: Recording, settings: Settings) -> float:
    """Return the duration in seconds of the head's valid samples, without gaps. A motion is at most that long."""
    _, durations_s, causes = _classify_head_intervals(recording, recording.merge_metadata_into(settings))
    return float(durations_s[causes == ""].sum())


def get_sources(recording: Recording, settings: Settings) -> dict[str, str]:
    """Return the value of `RunSummary.sources`."""
    sources = {}
    for role, name, topic in zip(POSE_ROLES, (*CUE_NAMES, "head"), settings.get_pose_topics(), strict=True):
        stream_names = [stream.topic for stream in recording.streams if stream.channel.role == role]
        if stream_names or (topic and topic.startswith("tf:")):
            sources[name] = stream_names[0] if stream_names else str(topic)
        if settings.rig and role != Role.HEAD:
            sources[name] = f"{sources[name]} and camera rig" if name in sources else "camera rig"
    if clouds := recording.get_clouds():
        sources["points"] = recording.cloud_topic or f"{sum(len(cloud.points) for cloud in clouds)} points"
    return sources


def _get_height(motion: Motion, settings: Settings) -> tuple[float, str]:
    if settings.height is not None:
        return settings.height, "given"
    if settings.calibration and (saved_height := load_calibration(Path(settings.calibration).expanduser()).height):
        return saved_height, "saved"
    return float(load_open_body().compute_height(motion.open_betas[-1])), "estimated"


def _measure_coverage(motion: Motion, recording: Recording, settings: Settings) -> tuple[float, dict[str, float]]:
    """Return the input's duration, and the duration without a body by cause, in seconds."""
    end_stamps, durations_s, causes = _classify_head_intervals(recording, settings)
    if not len(end_stamps):
        return 0.0, {}
    missing_s = {cause: float(durations_s[causes == cause].sum()) for cause in _DESCRIPTION_BY_CAUSE}
    without_head_s = _measure_duration_without_head(recording, (end_stamps - durations_s).min(), end_stamps.max())
    missing_s["no_head_samples"] += without_head_s

    tracked_durations_s = np.where(causes == "", durations_s, 0.0)
    unused_s = max(0.0, float(tracked_durations_s.sum()) - len(motion.stamps) / motion.frame_rate)
    has_first_body = (end_stamps - durations_s <= motion.stamps[0]) & (motion.stamps[0] < end_stamps)
    missing_s["before_first_body"] = min(unused_s, float(tracked_durations_s[: has_first_body.argmax()].sum()))
    missing_s["rejected"] = unused_s - missing_s["before_first_body"]
    reported_s = {cause: seconds for cause, seconds in missing_s.items() if seconds >= _MIN_REPORTED_DURATION_S}
    return float(durations_s.sum()) + without_head_s, reported_s


def _classify_head_intervals(recording: Recording, settings: Settings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the end stamp, the duration and the cause of each interval between head samples, each (N,).

    The cause is empty where the head is tracked. A step of the clock has no duration.
    """
    samples = recording.get_head_samples(settings.head_topic)
    is_valid = find_valid_head_samples(samples)
    has_usable_stamp = _find_usable_stamps(samples[:, 0], is_valid)
    if not has_usable_stamp.all():  # avoids a copy
        samples = samples[has_usable_stamp]
        is_valid = is_valid[has_usable_stamp]
    if len(samples) < 2:
        return np.zeros(0), np.zeros(0), np.zeros(0, object)
    clock_resets = np.flatnonzero(np.diff(samples[:, 0]) <= -_MIN_CLOCK_RESET_S) + 1
    stamps = np.concatenate([np.maximum.accumulate(part) for part in np.split(samples[:, 0], clock_resets)])
    durations_s = np.diff(stamps).clip(min=0)
    durations_s[durations_s > MAX_DURATION_HOURS * 3600] = 0

    is_frozen = np.r_[False, (samples[1:, 1:] == samples[:-1, 1:]).all(axis=1)]
    is_accepted = is_valid if settings.keep_repeats else is_valid & ~is_frozen
    # The intervals between two consecutive accepted samples share an index.
    span_indices = is_accepted[:-1].cumsum()
    is_in_gap = np.bincount(span_indices, durations_s)[span_indices] > MAX_HEAD_GAP_S
    is_after_invalid = ~is_valid[:-1]
    is_after_frozen = ~is_accepted[:-1]
    causes = np.full(len(durations_s), "no_head_samples", object)
    causes[is_after_frozen | ~is_accepted[1:]] = "frozen_head_samples"
    causes[is_after_invalid | ~is_valid[1:]] = "invalid_head_samples"
    causes[durations_s > MAX_HEAD_GAP_S] = "no_head_samples"
    causes[~is_in_gap] = ""
    return stamps[1:], durations_s, causes


def _find_usable_stamps(stamps: np.ndarray, is_valid: np.ndarray) -> np.ndarray:
    """Return a mask (N,) without single outliers, and without invalid samples whose clock is not running."""
    with np.errstate(invalid="ignore"):
        previous_intervals_s = np.diff(stamps, prepend=np.nan)
        next_intervals_s = np.diff(stamps, append=np.nan)
        is_outlier = (previous_intervals_s * next_intervals_s < 0) & (
            np.minimum(abs(previous_intervals_s), abs(next_intervals_s)) > _MIN_CLOCK_RESET_S
        )
    is_clock_running = (previous_intervals_s > 0) & (previous_intervals_s <= _MAX_SAMPLE_INTERVAL_S)
    return is_clock_running | (is_valid & ~is_outlier)


def _measure_duration_without_head(recording: Recording, first_head_stamp: float, last_head_stamp: float) -> float:
    """Return for how many seconds a cue or a table's rows, on the head's clock, precede or follow the head."""
    durations_s = [0.0]
    for stamps in (recording.row_stamps, *(recording.get_samples(role)[:, 0] for role in CUE_ROLES)):
        stamps = np.sort(stamps[np.isfinite(stamps)])
        is_outside = (stamps < first_head_stamp) | (stamps > last_head_stamp)
        if not is_outside.all():
            intervals_s = np.diff(stamps)[is_outside[:-1] & is_outside[1:]]
            durations_s.append(float(intervals_s[intervals_s <= _MAX_SAMPLE_INTERVAL_S].sum()))
    return max(durations_s)
