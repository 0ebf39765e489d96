import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.rotations import from_6d
from omniegocap_ros.mocap.corpus import FORMAT_VERSION, QuantizedClip, RetargetedClip, read_corpus, write_corpus


def make_random_clip(name, frame_count):
    rng = np.random.default_rng(frame_count)
    rotations = Rotation.from_quat(rng.normal(size=(frame_count * sk.JOINT_COUNT, 4))).as_matrix()
    return RetargetedClip(
        name=name,
        local_rotations=rotations.reshape(frame_count, sk.JOINT_COUNT, 3, 3),
        hips=rng.normal(0, 5, (frame_count, 3)),
        contacts=rng.random((frame_count, 4)) < 0.5,
    )


CLIPS_BY_SPLIT = {"train": [make_random_clip("a", 7), make_random_clip("b", 4)], "test": [make_random_clip("c", 5)]}


@pytest.fixture
def corpus_path(tmp_path):
    quantized_clips = [
        QuantizedClip(name=clip.name, split=split, curves=clip.quantize_curves())
        for split, clips in CLIPS_BY_SPLIT.items()
        for clip in clips
    ]
    write_corpus(tmp_path / "corpus.npz", quantized_clips)
    return tmp_path / "corpus.npz"


@pytest.mark.parametrize("split", CLIPS_BY_SPLIT)
def test_clips_round_trip_within_the_quantization_error(corpus_path, split):
    corpus = read_corpus(corpus_path, split)
    for name, start, length, clip in zip(
        corpus.names, corpus.starts, corpus.lengths, CLIPS_BY_SPLIT[split], strict=True
    ):
        rows = slice(start, start + length)
        assert name == clip.name
        assert_allclose(sk.to_local(from_6d(corpus.poses[rows]).numpy()), clip.local_rotations, atol=6e-4)
        assert_allclose(corpus.hips[rows], clip.hips, atol=6e-5)
        assert np.array_equal(corpus.contacts[rows], clip.contacts)


def test_newer_format_version_is_rejected(corpus_path):
    with np.load(corpus_path) as file:
        arrays = dict(file)
    np.savez(corpus_path, **arrays | {"format_version": FORMAT_VERSION + 1})
    with pytest.raises(InputError, match=f"format_version is {FORMAT_VERSION + 1}.*up to {FORMAT_VERSION}"):
        read_corpus(corpus_path, "train")


def test_empty_split_is_rejected(corpus_path):
    with pytest.raises(InputError, match="no validation clips"):
        read_corpus(corpus_path, "validation")


def test_truncated_file_is_rejected(corpus_path):
    corpus_path.write_bytes(corpus_path.read_bytes()[:1000])
    with pytest.raises(InputError, match="omniegocap prepare"):
        read_corpus(corpus_path, "train")
