import numpy as np
import pytest
from numpy.testing import assert_allclose

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.mocap.corpus import read_corpus
from omniegocap_ros.mocap.prepare import prepare_corpus
from omniegocap_ros.simulation.ground_truth import sample_betas, sample_bone_scales, sample_ground_truth

FRAME_INDICES = np.arange(190.0)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, motion):
    directory = tmp_path_factory.mktemp("ground_truth")
    api.save(motion.select_frames(slice(0, 200)), directory / "1_walk.bvh")
    prepare_corpus([directory / "1_walk.bvh"], directory / "corpus.npz")
    return read_corpus(directory / "corpus.npz", "train")


def sample_mean_body(corpus, frame_indices, mirror_mask):
    row_count = len(mirror_mask)
    betas = np.zeros((row_count, BETA_COUNT))
    return sample_ground_truth(
        corpus, np.array(frame_indices), np.array(mirror_mask), betas, np.ones((row_count, sk.JOINT_COUNT))
    )


@pytest.mark.parametrize("bone_scale_std", [0, 0.05])
def test_feet_in_contact_are_stationary_on_any_body(corpus, bone_scale_std):
    rng = np.random.default_rng(0)
    betas = sample_betas(rng, 4)
    bone_scales = sample_bone_scales(rng, np.full(4, bone_scale_std))
    truth = sample_ground_truth(corpus, np.tile(FRAME_INDICES, (4, 1)), np.zeros(4, bool), betas, bone_scales)
    for joints, contacts in zip(truth.joints, truth.contacts, strict=True):
        is_in_contact = contacts[1:] > 0
        foot_speeds = sk.FPS * joints[:, sk.FEET].diff(dim=0).norm(dim=-1)
        assert is_in_contact.float().mean() > 0.3
        assert foot_speeds[is_in_contact].mean() < 0.06


def test_ankle_paths_scale_with_leg_length_for_any_proportions(corpus):
    bone_scales = np.ones((2, sk.JOINT_COUNT))
    bone_scales[1, sk.KNEES] = 1.25
    bone_scales[1, sk.ANKLES] = 0.9
    frame_indices = np.tile(FRAME_INDICES, (2, 1))
    truth = sample_ground_truth(corpus, frame_indices, np.zeros(2, bool), np.zeros((2, BETA_COUNT)), bone_scales)
    mean_leg_length, leg_length = sk.compute_leg_length(truth.offsets.numpy())
    mean_paths, paths = truth.joints[:, :, sk.ANKLES, :2].numpy()
    assert_allclose(paths, mean_paths * leg_length / mean_leg_length, atol=2e-3)


def test_mirroring_reflects_the_joints_and_swaps_the_contacts(corpus):
    truth = sample_mean_body(corpus, [FRAME_INDICES, FRAME_INDICES], mirror_mask=[False, True])
    original, mirrored = truth.joints.numpy()
    assert_allclose(mirrored, original[:, sk.MIRRORED_JOINTS] * [1, -1, 1], atol=1e-3)
    assert_allclose(truth.contacts[1], truth.contacts[0][:, [1, 0, 3, 2]])


def test_fractional_frame_indices_are_interpolated(corpus):
    before, between, after = sample_mean_body(corpus, [[100, 100.25, 101]], mirror_mask=[False]).joints[0].numpy()
    assert np.abs(after - before).max() > 0.03
    assert_allclose(between, 0.75 * before + 0.25 * after, atol=0.005)


def test_sampled_heights_cover_the_requested_range():
    heights = load_open_body().compute_height(sample_betas(np.random.default_rng(0), 200, (1.4, 1.6)))
    assert 1.4 <= heights.min() < 1.41
    assert 1.59 < heights.max() <= 1.6


def test_bone_scales_are_symmetric_and_preserve_the_feet():
    scales = sample_bone_scales(np.random.default_rng(0), np.full(200, 0.05))
    assert_allclose(scales, scales[:, sk.MIRRORED_JOINTS])
    assert_allclose(scales[:, sk.TOES], 1)
    assert scales[:, sk.KNEES].std() == pytest.approx(0.05, rel=0.15)
