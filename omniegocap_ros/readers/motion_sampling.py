"""Sampling of a recording's head and hand poses at 30 Hz, without the tracking stage, whose checks need the unit."""

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.setup.interpretation import RawPoses
from omniegocap_ros.readers.source_motion import SourceMotion
from omniegocap_ros.readers.source_names import TF_PREFIX
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.events import POSE_ROLES, TF_ROLES, Role
from omniegocap_ros.tracking.recording import Recording

_BLOCK_ROW_COUNT = 3 * FPS
_MAX_BLOCK_COUNT = 30  # evenly spaced over a longer recording
_MAX_HEAD_AGE_S = 0.25
_MAX_HAND_AGE_S = 0.1
_MIN_QUATERNION_RANGE = 0.004  # 0.5 degrees; a block with less rotation may be a headset that is not worn


def sample_raw_poses(recording: Recording, config: InputConfig) -> RawPoses | None:
    """Return at most 90 s of poses in the head's world frame, or None if the head does not move."""
    topics = recording.topics or [None] * len(POSE_ROLES)
    sources = [
        topic if topic and topic.startswith(TF_PREFIX) else role.name
        for role, topic in zip(POSE_ROLES, topics, strict=True)
    ]
    motion = SourceMotion(
        [
            stream if stream.channel.role in TF_ROLES else stream._replace(topic=stream.channel.role.name)
            for stream in recording.streams
        ]
    )
    head_source = sources[Role.HEAD]
    head_stream = motion.get_dynamic_stream(head_source)
    if head_stream is None:
        return None
    stamps = np.maximum.accumulate(head_stream.samples[:, 0])
    row_stamps = _select_row_stamps(stamps, head_stream.samples[:, 4:])
    indices = _find_latest_indices(stamps, row_stamps)
    is_tracked = row_stamps - stamps[indices] < _MAX_HEAD_AGE_S
    row_stamps = row_stamps[is_tracked]
    arrivals = head_stream.arrival[indices[is_tracked]]
    head = motion.compute_world_poses(head_source, head_source, arrivals)
    if head is None:
        return None

    hand_poses = np.zeros((len(arrivals), 2, 7))
    hand_seen = np.zeros((len(arrivals), 2), bool)
    hand_oriented = np.zeros((len(arrivals), 2), bool)
    earliest_arrivals = head_stream.arrival[_find_latest_indices(stamps, row_stamps - _MAX_HAND_AGE_S)]
    for role in (Role.LEFT_WRIST, Role.RIGHT_WRIST):
        stream = motion.get_dynamic_stream(sources[role])
        hand = motion.compute_world_poses(sources[role], head_source, arrivals, config.hand_frame)
        if stream is None or hand is None or hand.frame != head.frame:
            continue
        hand_indices = _find_latest_indices(stream.arrival, arrivals)
        hand_arrivals = stream.arrival[hand_indices]
        hand_poses[:, role] = np.c_[hand.positions, hand.rotations.as_quat()]
        hand_seen[:, role] = (hand_arrivals >= earliest_arrivals) & (hand_arrivals <= arrivals)
        hand_oriented[:, role] = stream.samples[hand_indices, 4:7].any(axis=1)
    return RawPoses(
        head_position=head.positions,
        head_quaternion=head.rotations.as_quat(),
        hand_position=hand_poses[..., :3],
        hand_quaternion=hand_poses[..., 3:],
        hand_seen=hand_seen,
        hand_oriented=hand_oriented,
        segment=np.cumsum(np.diff(row_stamps, prepend=row_stamps[0]) > 1.5 / FPS),
    )


def _select_row_stamps(stamps: np.ndarray, quaternions: np.ndarray) -> np.ndarray:
    """Return the 30 Hz stamps of the blocks in which the head rotates."""
    block_duration_s = _BLOCK_ROW_COUNT / FPS
    block_numbers = (stamps - stamps[0]) // block_duration_s
    start_indices = np.flatnonzero(np.diff(block_numbers, prepend=-1))
    magnitudes = np.abs(quaternions)  # q and -q are the same rotation
    ranges = np.maximum.reduceat(magnitudes, start_indices) - np.minimum.reduceat(magnitudes, start_indices)
    moving_blocks = block_numbers[start_indices[ranges.max(axis=1) > _MIN_QUATERNION_RANGE]]
    block_count = min(len(moving_blocks), _MAX_BLOCK_COUNT)
    blocks = moving_blocks[np.linspace(0, len(moving_blocks) - 1, block_count).round().astype(int)]
    # The offset of half a frame keeps the rounding of 30 Hz stamps from repeating or skipping a sample.
    row_offsets_s = (np.arange(_BLOCK_ROW_COUNT) + 0.5) / FPS
    return (stamps[0] + blocks[:, None] * block_duration_s + row_offsets_s).ravel()


def _find_latest_indices(sorted_values: np.ndarray, queries: np.ndarray) -> np.ndarray:
    return (np.searchsorted(sorted_values, queries, side="right") - 1).clip(min=0)
