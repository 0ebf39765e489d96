from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.geometry.rotations import from_rotvec, to_6d
from omniegocap_ros.model.features import HEAD_HEIGHT_CHANNELS
from omniegocap_ros.training.batch_generator import BatchGenerator
from omniegocap_ros.training.clip_classes import classify_clips
from omniegocap_ros.training.data_loader import get_batch_index, read_training_clips


@pytest.mark.parametrize("variety", [0, 2])
def test_batches_have_constant_bone_lengths_and_no_foot_sliding(training_clips, variety):
    truth = BatchGenerator(training_clips, 24, 256, variety).sample_batch(np.random.default_rng(0)).truth
    bone_lengths = (truth.joints - truth.joints[:, :, sk.PARENT_OR_SELF]).norm(dim=-1)
    assert torch.allclose(bone_lengths, truth.offsets.norm(dim=-1)[:, None], atol=1e-4)
    same_segment = truth.segment.diff() == 0
    assert (truth.segment.diff() >= 0).all() and not same_segment.all()
    step_lengths = truth.joints.diff(dim=1).norm(dim=-1)
    is_in_contact = (truth.contacts[:, 1:] > 0) & same_segment[..., None]
    assert sk.FPS * step_lengths[..., sk.FEET][is_in_contact].mean() < 0.06
    assert step_lengths[same_segment].max() < 0.3


def test_reversed_sequences_are_flagged(training_clips):
    batch = BatchGenerator(training_clips, 32, 128, 1).sample_batch(np.random.default_rng(0))
    truth = batch.truth
    forward_steps = (truth.joints[:, :, sk.PELVIS].diff(dim=1) * truth.rotations[:, 1:, sk.PELVIS, :, 0]).sum(-1)
    forward_distance = (forward_steps * (truth.segment.diff() == 0)).sum(1)
    is_flagged = batch.features.head[..., -1].amin(1) < 0
    is_walking = forward_distance.abs() > 0.3
    assert 4 < is_flagged[is_walking].sum() < is_walking.sum() - 4
    assert torch.equal(is_flagged[is_walking], forward_distance[is_walking] < 0)


def test_floor_height_is_masked_for_clips_on_a_platform(training_clips):
    hips = training_clips.hips.clone()
    hips[training_clips.starts[1] :, 2] += 3
    clips = replace(training_clips, hips=hips)
    assert classify_clips(clips).uneven.tolist() == [False, True]

    batch = BatchGenerator(clips, 128, 32, 1).sample_batch(np.random.default_rng(0))
    on_platform = batch.truth.joints[:, :, sk.PELVIS, 2] > 2.5
    assert on_platform.any() and not batch.floor_known[on_platform].any()
    assert torch.equal(batch.features.head[..., HEAD_HEIGHT_CHANNELS].any(-1), batch.floor_known)


def test_feet_on_a_stool_do_not_make_the_floor_uneven(training_clips):
    second_clip = slice(training_clips.starts[1], None)
    poses = training_clips.poses.clone()
    hips = training_clips.hips.clone()
    poses[second_clip] = to_6d(torch.eye(3))
    hips[second_clip] = torch.tensor([0, 0, 1.2])
    standing_classes = classify_clips(replace(training_clips, poses=poses, hips=hips))
    assert standing_classes.uneven.tolist() == [False, True]

    poses[second_clip, sk.HIPS] = to_6d(from_rotvec(torch.tensor([0, -1.5, 0])))
    hips[second_clip, 2] = 0.8
    seated_classes = classify_clips(replace(training_clips, poses=poses, hips=hips))
    assert seated_classes.uneven.tolist() == [False, False]
    assert seated_classes.seated_fraction == pytest.approx([0, 1], abs=0.01)


def test_training_files_are_concatenated(corpus_path, training_clips):
    clips = read_training_clips([corpus_path, corpus_path])
    assert clips.names == 2 * training_clips.names
    assert torch.equal(clips.poses[clips.starts[2] :], training_clips.poses)


def test_each_batch_is_used_in_repeats_steps():
    use_counts = Counter(get_batch_index(step, repeats=3) for step in range(600))
    assert {use_counts[index] for index in range(50, 150)} == {3}
    assert [get_batch_index(step, repeats=1) for step in range(4)] == [0, 1, 2, 3]
