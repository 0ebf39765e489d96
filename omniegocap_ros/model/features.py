"""The network's input features, which are invariant to horizontal translation and yaw of the world.

The scale constants bring each channel to a range of about -1 to 1. Trained weights depend on their values and on the
order of the channels.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from omniegocap_ros.body.skeleton import BASE_SPREAD_M, FPS
from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation
from omniegocap_ros.geometry.rotations import to_6d
from omniegocap_ros.model.config import HISTORY_FRAMES

# Channels of `Features.head`. Vectors are on canonical axes unless stated otherwise.
HEAD_ROTATION_CHANNELS = slice(0, 9)  # R_canonical_head, row by row
HEAD_HEIGHT_CHANNELS = slice(9, 14)  # the height, then its sines and cosines; zero if the floor is unknown
HEAD_VELOCITY_CHANNELS = slice(14, 23)  # x, y and z over each of the three lags
HEAD_ANGULAR_VELOCITY_CHANNELS = slice(23, 26)  # on the head's axes
HEAD_YAW_RATE_CHANNELS = slice(26, 29)  # over each of the three lags
HEAD_YAW_COSINE_CHANNEL = 29  # the cosine of the yaw change over the longest lag, minus 1
HEAD_MISSING_HISTORY_CHANNEL = 30  # the fraction of the longest lag that precedes the segment's start
HEAD_SEGMENT_START_CHANNEL = 31  # 1 in the first frame of a segment, else 0
HEAD_FEATURE_COUNT = 32

# Training subtracts 1 from these channels to flag augmented sequences. In real input they are never negative.
EXAGGERATED_FLAG_CHANNEL = HEAD_MISSING_HISTORY_CHANNEL
REVERSED_FLAG_CHANNEL = HEAD_SEGMENT_START_CHANNEL

# Channels of `Features.cues`. Positions and velocities are relative to the head.
CUE_POSITION_CHANNELS = slice(0, 3)
CUE_HEAD_FRAME_POSITION_CHANNELS = slice(3, 6)  # on the head's axes
CUE_ORIENTATION_CHANNELS = slice(6, 12)  # the 6D rotation if it is known, else the ray's direction and the ray
CUE_VELOCITY_CHANNELS = slice(12, 15)
CUE_ORIENTED_CHANNEL = 15
CUE_LOG_SPREAD_CHANNEL = 16
CUE_FEATURE_COUNT = 17

# Channels of `Features.last_seen`.
LAST_SEEN_POSITION_CHANNELS = slice(0, 3)  # multiplied by the recency
LAST_SEEN_RECENCY_CHANNEL = 3  # decays linearly from 1 to 0 over HISTORY_FRAMES
LAST_SEEN_NOW_CHANNEL = 4  # 1 if the cue is seen in this frame
LAST_SEEN_FEATURE_COUNT = 5

_MAX_LAG_FRAMES = 12
_LAG_FRAMES = torch.tensor([1, 4, _MAX_LAG_FRAMES])
_ROTATION_SCALE = 2
_MEAN_HEAD_HEIGHT_M = 1.4
_HEIGHT_SCALE_PER_M = 4
_HEIGHT_FREQUENCIES_RAD_PER_M = torch.tensor([5.0, 15.0])
_VELOCITY_SCALES_S_PER_M = (3, 4, 6)  # x, y, z
_VELOCITY_DIVISOR = 1.5  # applied after asinh
_ANGULAR_VELOCITY_SCALE_S_PER_RAD = 1
_SKEW_VECTOR_INDICES = [7, 2, 3]  # x, y and z in a flattened skew-symmetric matrix
_POSITION_SCALE_PER_M = 3
_RAY_DIRECTION_SCALE = 1.5
_RAY_SOFTENING_M = 0.03  # the direction of a shorter ray tends to zero
_RAY_SCALE_PER_M = 4
_MAX_SPREAD_M = 1.0


class Observations(NamedTuple):
    """Frames (B, T, ...) in metres, in a z-up world. Unseen cues may hold any finite value.

    Positions and `floor_z` may have a higher precision than the other fields.
    """

    head_position: Tensor  # (3,)
    head_rotation: Tensor  # (3, 3)
    cue_position: Tensor  # (4, 3)
    cue_rotation: Tensor  # (4, 3, 3)
    seen: Tensor  # (4,) bool
    oriented: Tensor  # (4,) bool: `cue_rotation` is valid
    spread: Tensor  # (4,) the position's uncertainty
    ray: Tensor  # (4, 3) a camera's line of sight, whose length is the additional spread along it; else zero
    segment: Tensor  # () increments after each loss of tracking
    floor_z: Tensor  # () the height of the level floor that the wearer is on
    floor_known: Tensor  # () bool: `floor_z` is valid

    def select_frames(self, frame_slice: slice) -> "Observations":
        """Slice every field along the time axis."""
        return Observations._make(values[:, frame_slice] for values in self)


class Features(NamedTuple):
    """The network's input for frames (B, T, ...)."""

    head: Tensor  # (HEAD_FEATURE_COUNT,)
    cues: Tensor  # (4, CUE_FEATURE_COUNT), undefined for unseen cues
    last_seen: Tensor  # (4, LAST_SEEN_FEATURE_COUNT) each cue's most recent observation
    seen: Tensor  # (4,) bool
    R_world_canonical: Tensor  # (3, 3), in the dtype of `Observations.head_rotation`


def set_augmentation_flags(features: Features, is_reversed: Tensor, is_exaggerated: Tensor) -> Features:
    """Flag the sequences that training has reversed in time or exaggerated. Both masks are (B,) bool."""
    head = features.head.clone()
    head[is_reversed, :, REVERSED_FLAG_CHANNEL] -= 1
    head[is_exaggerated, :, EXAGGERATED_FLAG_CHANNEL] -= 1
    return features._replace(head=head)


class _History(NamedTuple):
    """Indices into the observations, for each of the T output frames."""

    start_index: int  # of the first output frame
    frame_indices: Tensor  # (T,)
    window_indices: Tensor  # (T, HISTORY_FRAMES + 1) the frame itself, then earlier ones
    window_mask: Tensor  # (B, T, HISTORY_FRAMES + 1) true where the window's frame is in the same segment
    frame_count: Tensor  # (B, T, 1) earlier frames in the same segment, at most HISTORY_FRAMES
    lags: Tensor  # (B, T, 3) _LAG_FRAMES, clamped to `frame_count`
    lagged_indices: Tensor  # (B, T, 3) the frame at each lag, on the flattened batch and time axes

    def select_lagged(self, values: Tensor) -> Tensor:
        """Return the entries (B, T, 3, ...) of `values` (B, N, ...) at each lag."""
        return values.flatten(0, 1)[self.lagged_indices]

    def select_previous(self, values: Tensor) -> Tensor:
        """Return the entries (B, T, ...) of `values` (B, N, ...) at the shortest lag."""
        return values.flatten(0, 1)[self.lagged_indices[..., 0]]


def compute_features(observations: Observations, start_index: int = 0) -> Features:
    """Compute the features of the frames from `start_index` on. Earlier frames serve only as history."""
    history = _index_history(observations.segment, start_index)
    R_world_canonical = compute_canonical_rotation(observations.head_rotation)
    cue_offsets = (observations.cue_position - observations.head_position[:, :, None]).to(R_world_canonical)
    cue_offsets = cue_offsets * observations.seen[..., None]
    # A row vector times a rotation is that vector on the rotation's axes.
    canonical_cue_offsets = cue_offsets @ R_world_canonical
    return Features(
        head=_compute_head_features(observations, history, R_world_canonical),
        cues=_compute_cue_features(observations, history, R_world_canonical, cue_offsets, canonical_cue_offsets),
        last_seen=_compute_last_seen_features(observations.seen, history, canonical_cue_offsets),
        seen=observations.seen[:, start_index:],
        R_world_canonical=R_world_canonical[:, start_index:],
    )


def _index_history(segment: Tensor, start_index: int) -> _History:
    frame_indices = torch.arange(start_index, segment.shape[1], device=segment.device)
    window_lags = torch.arange(HISTORY_FRAMES + 1, device=segment.device)
    window_indices = (frame_indices[:, None] - window_lags).clamp(min=0)
    same_segment = segment[:, window_indices] == segment[:, start_index:, None]
    window_mask = same_segment & (window_lags <= frame_indices[:, None])
    frame_count = window_mask.sum(-1, keepdim=True) - 1
    lags = torch.minimum(_LAG_FRAMES.to(frame_indices), frame_count)
    sequence_starts = segment.shape[1] * torch.arange(len(segment), device=segment.device)[:, None, None]
    return _History(
        start_index=start_index,
        frame_indices=frame_indices,
        window_indices=window_indices,
        window_mask=window_mask,
        frame_count=frame_count,
        lags=lags,
        lagged_indices=sequence_starts + frame_indices[:, None] - lags,
    )


def _compute_head_features(observations: Observations, history: _History, R_world_canonical: Tensor) -> Tensor:
    position = observations.head_position[:, history.start_index :]
    rotation = observations.head_rotation[:, history.start_index :]
    canonical = R_world_canonical[:, history.start_index :]
    inverse_lags_hz = FPS / history.lags.clamp(min=1)[..., None]
    displacements = (position[:, :, None] - history.select_lagged(observations.head_position)).to(canonical)
    velocities = displacements @ canonical * inverse_lags_hz
    R_previous_current = history.select_previous(observations.head_rotation).mT @ rotation
    skew_matrix = R_previous_current - R_previous_current.mT
    angular_velocity = skew_matrix.flatten(-2)[..., _SKEW_VECTOR_INDICES] * (FPS / 2)
    lagged_headings = history.select_lagged(R_world_canonical[..., 0]) @ canonical
    height = (position[..., 2:] - observations.floor_z[:, history.start_index :, None]).to(canonical)
    height_phases = height * _HEIGHT_FREQUENCIES_RAD_PER_M.to(height)
    height_channels = _concatenate_channels(
        _HEIGHT_SCALE_PER_M * (height - _MEAN_HEAD_HEIGHT_M), height_phases.sin(), height_phases.cos()
    )
    return _concatenate_channels(
        _ROTATION_SCALE * (canonical.mT @ rotation).flatten(-2),
        height_channels * observations.floor_known[:, history.start_index :, None],
        torch.asinh(velocities * velocities.new_tensor(_VELOCITY_SCALES_S_PER_M)).flatten(-2) / _VELOCITY_DIVISOR,
        torch.asinh(_ANGULAR_VELOCITY_SCALE_S_PER_RAD * angular_velocity),
        torch.asinh(lagged_headings[..., 1] * inverse_lags_hz[..., 0]),
        lagged_headings[..., 2:, 0] - 1,
        1 - history.frame_count.clamp(max=_MAX_LAG_FRAMES) / _MAX_LAG_FRAMES,
        history.frame_count == 0,
    )


def _compute_cue_features(
    observations: Observations,
    history: _History,
    R_world_canonical: Tensor,
    cue_offsets: Tensor,
    canonical_cue_offsets: Tensor,
) -> Tensor:
    current = observations.select_frames(slice(history.start_index, None))
    canonical = R_world_canonical[:, history.start_index :]
    offsets = cue_offsets[:, history.start_index :]
    has_velocity = (current.seen & history.select_previous(observations.seen))[..., None]
    velocities = (offsets - history.select_previous(cue_offsets)) @ canonical * FPS
    oriented = current.oriented[..., None]
    rotation_channels = to_6d(canonical.mT[:, :, None] @ current.cue_rotation)
    ray = current.ray @ canonical
    ray_direction = _RAY_DIRECTION_SCALE * ray / (ray.norm(dim=-1, keepdim=True) + _RAY_SOFTENING_M)
    ray_channels = torch.cat([ray_direction, _RAY_SCALE_PER_M * ray], -1)
    return _concatenate_channels(
        _POSITION_SCALE_PER_M * canonical_cue_offsets[:, history.start_index :],
        _POSITION_SCALE_PER_M * offsets @ current.head_rotation,
        torch.where(oriented, rotation_channels, ray_channels),
        torch.asinh(velocities) * has_velocity,
        oriented,
        torch.log(current.spread.clamp(BASE_SPREAD_M, _MAX_SPREAD_M) / BASE_SPREAD_M)[..., None],
    )


def _compute_last_seen_features(seen: Tensor, history: _History, canonical_cue_offsets: Tensor) -> Tensor:
    window_recency = 1 - torch.arange(HISTORY_FRAMES + 1, device=seen.device)[:, None] / HISTORY_FRAMES
    seen_in_window = seen[:, history.window_indices] & history.window_mask[..., None]
    recency, frames_since_seen = (seen_in_window * window_recency).max(2)
    last_seen_indices = history.frame_indices[:, None] - frames_since_seen
    offsets = canonical_cue_offsets.gather(1, last_seen_indices[..., None].expand(-1, -1, -1, 3))
    return _concatenate_channels(
        _POSITION_SCALE_PER_M * offsets * recency[..., None],
        recency[..., None],
        seen[:, history.start_index :, :, None],
    )


def _concatenate_channels(*channels: Tensor) -> Tensor:
    return torch.cat([values.float() for values in channels], -1)
