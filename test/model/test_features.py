import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation
from omniegocap_ros.model import features as ft
from solver_inputs import SEGMENT_BREAK_INDEX, make_mixed_frames, to_observations

VECTOR_SIGNS = np.array([1.0, -1, 1])  # under reflection in the x-z plane
MATRIX_SIGNS = np.outer(VECTOR_SIGNS, VECTOR_SIGNS)
MIRRORED_CUES = [1, 0, 3, 2]


@pytest.fixture(scope="module")
def frames(motion):
    return make_mixed_frames(motion)


def compute_frame_features(frames):
    """Return the features as numpy arrays, without the batch axis."""
    return ft.Features._make(values[0].numpy() for values in ft.compute_features(to_observations(frames)))


def mirror_frames(frames):
    return frames._replace(
        head_position=frames.head_position * VECTOR_SIGNS,
        head_rotation=frames.head_rotation * MATRIX_SIGNS,
        cue_position=frames.cue_position[:, MIRRORED_CUES] * VECTOR_SIGNS,
        cue_rotation=frames.cue_rotation[:, MIRRORED_CUES] * MATRIX_SIGNS,
        seen=frames.seen[:, MIRRORED_CUES],
        oriented=frames.oriented[:, MIRRORED_CUES],
        spread=frames.spread[:, MIRRORED_CUES],
        ray=frames.ray[:, MIRRORED_CUES] * VECTOR_SIGNS,
    )


@given(st.floats(-3, 3), st.floats(-1.57, 2.4), st.floats(-0.1, 0.1))
def test_canonical_heading_is_stable_at_vertical_pitch(yaw, pitch, roll):
    head_rotation = torch.tensor(Rotation.from_euler("ZYX", [yaw, pitch, roll]).as_matrix())
    assert compute_canonical_rotation(head_rotation)[:2, 0].numpy() @ [np.cos(yaw), np.sin(yaw)] > 0.98


def test_mirrored_input_gives_expected_sign_per_channel(frames):
    # Roll makes the channels nonzero that an upright head leaves at 0, where any sign would pass.
    roll = Rotation.from_rotvec(np.outer(0.2 * np.sin(3 * frames.stamps), [1, 0, 0]))
    frames = frames._replace(head_rotation=frames.head_rotation @ roll.as_matrix())
    original = compute_frame_features(frames)
    mirrored = compute_frame_features(mirror_frames(frames))
    for values in (original.head, original.cues, original.last_seen):
        assert np.abs(values).max(0).min() > 1e-3

    head_signs = np.ones(ft.HEAD_FEATURE_COUNT)
    head_signs[ft.HEAD_ROTATION_CHANNELS] = MATRIX_SIGNS.ravel()
    head_signs[ft.HEAD_VELOCITY_CHANNELS] = np.tile(VECTOR_SIGNS, 3)
    head_signs[ft.HEAD_ANGULAR_VELOCITY_CHANNELS] = -VECTOR_SIGNS  # a pseudovector
    head_signs[ft.HEAD_YAW_RATE_CHANNELS] = -1
    np.testing.assert_allclose(mirrored.head, original.head * head_signs, rtol=0, atol=1e-4)

    cue_signs = np.ones(original.cues.shape)
    for channels in (ft.CUE_POSITION_CHANNELS, ft.CUE_HEAD_FRAME_POSITION_CHANNELS, ft.CUE_VELOCITY_CHANNELS):
        cue_signs[..., channels] = VECTOR_SIGNS
    cue_signs[frames.oriented, ft.CUE_ORIENTATION_CHANNELS] = MATRIX_SIGNS[:, :2].T.ravel()
    cue_signs[~frames.oriented, ft.CUE_ORIENTATION_CHANNELS] = np.tile(VECTOR_SIGNS, 2)
    np.testing.assert_allclose(mirrored.cues[:, MIRRORED_CUES], original.cues * cue_signs, rtol=0, atol=1e-4)

    last_seen_signs = np.ones(ft.LAST_SEEN_FEATURE_COUNT)
    last_seen_signs[ft.LAST_SEEN_POSITION_CHANNELS] = VECTOR_SIGNS
    expected_last_seen = original.last_seen * last_seen_signs
    np.testing.assert_allclose(mirrored.last_seen[:, MIRRORED_CUES], expected_last_seen, rtol=0, atol=1e-4)


def test_head_channels_match_hand_computed_values(frames):
    """The head moves at (1, 0.5, 0) m/s at a height of 1.5 m. Its yaw increases at 0.6 rad/s, and ends at 0."""
    times = np.arange(-19, 1) / FPS
    moving = frames.select_frames(slice(0, 20))._replace(
        head_position=np.outer(times, [1, 0.5, 0]) + [0, 0, 1.5],
        head_rotation=Rotation.from_rotvec(np.outer(times, [0, 0, 0.6])).as_matrix(),
    )
    head = compute_frame_features(moving).head[-1]
    assert head[ft.HEAD_ROTATION_CHANNELS] == pytest.approx(2 * np.eye(3).ravel(), abs=1e-5)
    assert head[ft.HEAD_HEIGHT_CHANNELS] == pytest.approx([0.4, *np.sin([7.5, 22.5]), *np.cos([7.5, 22.5])], abs=1e-5)
    assert head[ft.HEAD_VELOCITY_CHANNELS] == pytest.approx(np.tile(np.arcsinh([3, 2, 0]) / 1.5, 3), abs=1e-5)
    assert head[ft.HEAD_ANGULAR_VELOCITY_CHANNELS] == pytest.approx(np.arcsinh([0, 0, 0.6]), abs=1e-3)
    assert head[ft.HEAD_YAW_RATE_CHANNELS] == pytest.approx(np.arcsinh([-0.6] * 3), abs=0.01)
    assert head[ft.HEAD_YAW_COSINE_CHANNEL] == pytest.approx(np.cos(0.24) - 1, abs=1e-5)


def test_segment_start_resets_history_channels(frames):
    head = compute_frame_features(frames).head
    assert np.flatnonzero(head[:, ft.HEAD_SEGMENT_START_CHANNEL]).tolist() == [0, SEGMENT_BREAK_INDEX]
    missing_history = head[SEGMENT_BREAK_INDEX + np.array([-1, 0, 6, 12]), ft.HEAD_MISSING_HISTORY_CHANNEL]
    assert missing_history.tolist() == [0, 1, 0.5, 0]


def test_augmentation_flags_change_only_their_channels(frames):
    observations = ft.Observations._make(torch.cat([values] * 3) for values in to_observations(frames))
    features = ft.compute_features(observations)
    flagged = ft.set_augmentation_flags(
        features, is_reversed=torch.tensor([True, False, False]), is_exaggerated=torch.tensor([False, True, False])
    )
    expected_difference = torch.zeros_like(features.head)
    expected_difference[0, :, ft.REVERSED_FLAG_CHANNEL] = -1
    expected_difference[1, :, ft.EXAGGERATED_FLAG_CHANNEL] = -1
    torch.testing.assert_close(flagged.head - features.head, expected_difference)
