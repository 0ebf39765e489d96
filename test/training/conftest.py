"""A training file made from the project's own reconstruction of the synthetic recording."""

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.mocap.corpus import read_corpus
from omniegocap_ros.mocap.prepare import prepare_corpus
from omniegocap_ros.simulation.ground_truth import sample_betas, sample_ground_truth


@pytest.fixture(scope="session")
def corpus_path(tmp_path_factory, motion):
    directory = tmp_path_factory.mktemp("training")
    for name in ("1_walk.bvh", "2_walk.bvh", "3_walk.bvh"):
        api.save(motion.select_frames(slice(0, 200)), directory / "mocap" / name)
    (directory / "index.csv").write_text("clip,split\n1_walk,train\n2_walk,validation\n3_walk,train\n")
    prepare_corpus([directory / "mocap"], directory / "corpus.npz", directory / "index.csv")
    return directory / "corpus.npz"


@pytest.fixture(scope="session")
def training_clips(corpus_path):
    return read_corpus(corpus_path, "train")


def sample_sixteen_bodies(clips, frame_indices):
    betas = sample_betas(np.random.default_rng(0), 16)
    return sample_ground_truth(
        clips, np.tile(frame_indices, (16, 1)), np.zeros(16, bool), betas, np.ones((16, sk.JOINT_COUNT))
    )


@pytest.fixture(scope="session")
def standing_batch(training_clips):
    """Sixteen bodies that repeat one frame in which both feet are in contact."""
    return sample_sixteen_bodies(training_clips, np.full(128, float(training_clips.contacts.amin(1).argmax())))


@pytest.fixture(scope="session")
def walking_batch(training_clips):
    return sample_sixteen_bodies(training_clips, np.arange(60.0, 188))
