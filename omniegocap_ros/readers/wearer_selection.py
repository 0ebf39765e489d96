"""Selection of the wearer's head and cues among a bag's sources, which may be a robot's or another person's."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers import source_names as names
from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.readers.role_inference import infer_role, names_body_part
from omniegocap_ros.readers.source_motion import SourceMotion
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS, InputConfig
from omniegocap_ros.tracking.drop_statistics import MAX_ANKLE_DISTANCE_M, MAX_WRIST_DISTANCE_M
from omniegocap_ros.tracking.events import Role

_MAX_SAME_HEAD_DISTANCE_M = 0.3  # median, between two trackers on one head
# Fractions of a cue's samples that are within the maximum wrist or ankle distance of the head.
_MIN_WEARER_FRACTION = 0.8
_MAX_OTHER_OWNER_FRACTION = 0.05
_ROBOT_BASE_FRAMES = ("base_link", "base_footprint")
_ARM_TOKENS = {"elbow", "forearm", "shoulder"}
_HEADSET_TOKENS = {"headset", "hmd"}
_PARAMETER_BY_ROLE = dict(zip(Role, DEFAULT_POSE_TOPICS, strict=False))


class _Owner(Enum):
    WEARER = auto()
    UNKNOWN = auto()
    OTHER = auto()


class _OwnerClassification(NamedTuple):
    owner: _Owner
    reason: str = ""


class WearerSelector:
    """Selects sources by their names, namespaces and motion. Raises `InputError` if the selection is ambiguous."""

    def __init__(self, topics: Iterable[str], config: InputConfig, motion: SourceMotion) -> None:
        self.notes: list[str] = []  # the candidates that were not used, and why
        self._config = config
        self._motion = motion
        self._robot_namespaces = names.find_robot_namespaces(topics)

    def select_head(self, candidates: list[str]) -> str:
        """Return the one source in `candidates`, which is not empty, that is a person's head."""
        reasons = {source: self._describe_robot_evidence(source) for source in candidates}
        plausible_sources = [source for source in candidates if not reasons[source]]
        topics = [source for source in plausible_sources if not source.startswith(names.TF_PREFIX)]
        named_topics = [topic for topic in topics if infer_role(topic) == Role.HEAD]
        # A driver often publishes the same pose on a topic and on TF.
        frames = [
            source
            for source in plausible_sources
            if source not in topics and not any(self._is_same_head(source, topic) for topic in topics)
        ]
        head_sources = named_topics or topics + frames
        if not head_sources:
            # A simulated head may be planar, so it is selected by name if there is no alternative.
            head_sources = [
                name for name in candidates if infer_role(name) == Role.HEAD and not self._is_robot_part(name)
            ]
        if len(head_sources) != 1:
            message_prefix = f"{len(head_sources)} sources may be" if head_sources else "No source was identified as"
            raise InputError(
                f"{message_prefix} the wearer's head. Select one with {format_parameter('head_topic')}: "
                f"{_format_candidates(head_sources or candidates, reasons)}."
            )
        rejected_sources = [source for source in candidates if reasons[source] and source not in head_sources]
        if rejected_sources and not named_topics:
            self._add_note(Role.HEAD, rejected_sources, reasons)
        return head_sources[0]

    def select_cues(
        self, candidates_by_role: dict[Role, list[str]], head: str, head_candidates: list[str]
    ) -> dict[Role, str | None]:
        """Return the source of each role that belongs to the wearer of `head`, or None."""
        other_owners = [source for source in head_candidates if source != head and self._is_other_owner(source, head)]
        head_tokens = names.get_owner_tokens(head)
        wrists = [*candidates_by_role.get(Role.LEFT_WRIST, []), *candidates_by_role.get(Role.RIGHT_WRIST, [])]
        head_has_wrist = any(head_tokens and names.get_owner_tokens(source) == head_tokens for source in wrists)
        source_by_role = {}
        for role, candidates in candidates_by_role.items():
            classifications = {
                source: self._classify_cue_owner(source, role, head, other_owners, head_has_wrist)
                for source in candidates
            }
            source_by_role[role] = self._select_cue(role, head, classifications)
        return source_by_role

    def select_optional_frame(self, role: Role, frames: list[str], head: str, head_candidates: list[str]) -> str | None:
        """Return the TF frame of a cue beside a head topic. A doubtful frame is noted, and not an error."""
        # A robot's model, and this package's own recorded output, have wrists at the end of an arm.
        arm_frames = [
            frame
            for frame in frames
            if _ARM_TOKENS.intersection(tokenize_name(" ".join(self._motion.get_frames(frame))))
        ]
        if arm_frames:
            self._add_note(role, arm_frames, dict.fromkeys(arm_frames, "part of an articulated model"))
        candidates = [frame for frame in frames if frame not in arm_frames]
        try:
            return self.select_cues({role: candidates}, head, head_candidates)[role]
        except InputError as error:
            self.notes.append(f"Warning: {error}")
            return None

    def _select_cue(self, role: Role, head: str, classifications: dict[str, _OwnerClassification]) -> str | None:
        reasons = {source: classification.reason for source, classification in classifications.items()}
        wearer_sources = [
            source for source, classification in classifications.items() if classification.owner is _Owner.WEARER
        ]
        ambiguous_sources = [
            source for source, classification in classifications.items() if classification.owner is _Owner.UNKNOWN
        ]
        wearer_sources = [
            source for source in wearer_sources if names.get_owner_tokens(source) == names.get_owner_tokens(head)
        ] or wearer_sources
        wearer_sources = [source for source in wearer_sources if "wrist" in tokenize_name(source)] or wearer_sources
        if len(wearer_sources) > 1 or (ambiguous_sources and not wearer_sources):
            raise InputError(
                f"The {_format_role(role)} source for the head {head} is ambiguous. Select one, or none, with "
                f"{format_parameter(_PARAMETER_BY_ROLE[role])}: "
                f"{_format_candidates(wearer_sources or ambiguous_sources, reasons)}."
            )
        if rejected_sources := [source for source in classifications if reasons[source]]:
            self._add_note(role, rejected_sources, reasons)
        return wearer_sources[0] if wearer_sources else None

    def _classify_cue_owner(
        self, source: str, role: Role, head: str, other_owners: list[str], head_has_wrist: bool
    ) -> _OwnerClassification:
        if names.has_robot_name(source, head):
            return _OwnerClassification(_Owner.OTHER, "named like a robot's part or a command")
        exclusive_frames = set(self._motion.get_frames(source)) - set(self._motion.get_frames(head))
        base_frame = next((frame for frame in sorted(exclusive_frames) if frame.endswith(_ROBOT_BASE_FRAMES)), None)
        if base_frame and source.startswith(names.TF_PREFIX):
            return _OwnerClassification(_Owner.OTHER, f"attached to {base_frame}")
        if owner := _find_better_matching_owner(source, head, [*other_owners, *sorted(self._robot_namespaces)]):
            return _OwnerClassification(_Owner.OTHER, f"in the namespace of {owner}")

        is_wrist = role in (Role.LEFT_WRIST, Role.RIGHT_WRIST)
        has_body_part = names_body_part(source)
        source_tokens = names.get_owner_tokens(source)
        head_tokens = names.get_owner_tokens(head)
        has_other_owners = bool(other_owners or self._robot_namespaces)
        if has_body_part and source_tokens == head_tokens and not has_other_owners:
            # No distance check: the tracking stage reports distant samples, and names the relevant parameters.
            return _OwnerClassification(_Owner.WEARER)

        frame_parameter = "hand_frame" if is_wrist else "foot_frame"
        distances_m = self._motion.measure_distances(source, head, getattr(self._config, frame_parameter))
        if distances_m is not None:
            max_distance_m = MAX_WRIST_DISTANCE_M if is_wrist else MAX_ANKLE_DISTANCE_M
            fraction = float((distances_m <= max_distance_m).mean())
            reason = f"within {max_distance_m:g} m of the head in {fraction:.0%} of its samples"
            if fraction <= _MAX_OTHER_OWNER_FRACTION:
                hint = f"check {format_parameter('units')} and {format_parameter(frame_parameter)}"
                return _OwnerClassification(_Owner.OTHER, f"{reason}; {hint}")
            if fraction < _MIN_WEARER_FRACTION:
                return _OwnerClassification(_Owner.UNKNOWN, reason)
        is_outside_namespace = bool(source_tokens - head_tokens and head_tokens - source_tokens)
        if names.are_sibling_names(source, head) or (is_wrist and head_has_wrist and is_outside_namespace):
            return _OwnerClassification(_Owner.UNKNOWN, "in a different namespace from the head")
        if base_frame:
            return _OwnerClassification(_Owner.UNKNOWN, f"expressed in {base_frame}")
        shares_namespace = bool(head_tokens) and head_tokens <= source_tokens
        if not has_body_part and not shares_namespace and ("arm" in tokenize_name(source) or self._robot_namespaces):
            return _OwnerClassification(_Owner.UNKNOWN, "may be a robot's arm")
        return _OwnerClassification(_Owner.WEARER)

    def _describe_robot_evidence(self, source: str) -> str:
        if self._is_robot_part(source):
            return "named like a robot's part or a command, or attached to a robot's base"
        return "moves in a plane without tilting, as a robot's base does" if self._motion.is_planar(source) else ""

    def _is_robot_part(self, source: str) -> bool:
        if _HEADSET_TOKENS.intersection(tokenize_name(source)):
            return False
        frames = self._motion.get_frames(source)
        if names.has_robot_name(source) or names.has_robot_name(frames[0]):
            return True
        # Visual odometry on a head often names its frame base_link too, so that name alone is not evidence.
        return bool(self._robot_namespaces) and any(frame.endswith(_ROBOT_BASE_FRAMES) for frame in frames)

    def _is_other_owner(self, source: str, head: str) -> bool:
        """Return whether `source` is a robot or another head, as opposed to a tracked object or the gaze."""
        has_same_base_name = source.rpartition("/")[2] == head.rpartition("/")[2]
        may_be_head = infer_role(source) == Role.HEAD or has_same_base_name or names.are_sibling_names(source, head)
        return (may_be_head or bool(self._describe_robot_evidence(source))) and not self._is_same_head(source, head)

    def _is_same_head(self, source: str, head: str) -> bool:
        if source == names.TF_PREFIX + self._motion.get_frames(head)[0]:
            return True
        distances_m = self._motion.measure_distances(source, head)
        return distances_m is not None and bool(np.median(distances_m) < _MAX_SAME_HEAD_DISTANCE_M)

    def _add_note(self, role: Role, sources: list[str], reasons: dict[str, str]) -> None:
        self.notes.append(
            f"Not used as the {_format_role(role)}: {_format_candidates(sources, reasons)}. "
            f"{format_parameter(_PARAMETER_BY_ROLE[role])} overrides this."
        )


def _find_better_matching_owner(source: str, head: str, owners: list[str]) -> str | None:
    """Return the first of `owners`, which are sources or namespaces, whose name matches `source` better than `head`."""
    tokens = names.get_owner_tokens(source)
    head_tokens = names.get_owner_tokens(head)
    for owner in owners:
        owner_tokens = names.get_owner_tokens(owner)
        shares_more_tokens = len(tokens & owner_tokens) > len(tokens & head_tokens)
        is_same_kind = owner.startswith(names.TF_PREFIX) == source.startswith(names.TF_PREFIX)
        is_matching_head = is_same_kind and infer_role(owner) == Role.HEAD and tokens == owner_tokens != head_tokens
        if shares_more_tokens or is_matching_head:
            return owner
    return None


def _format_role(role: Role) -> str:
    return role.name.lower().replace("_", " ")


def _format_candidates(sources: list[str], reasons: dict[str, str]) -> str:
    return ", ".join(f"{source} ({reasons[source]})" if reasons[source] else source for source in sorted(sources))
