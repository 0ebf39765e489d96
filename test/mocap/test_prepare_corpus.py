"""Corpus preparation, on BVH and AMASS files exported from the reconstructed synthetic recording."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.evaluation.cases import load_corpus_cases
from omniegocap_ros.mocap.corpus import UNEVEN_SUFFIX, read_corpus
from omniegocap_ros.mocap.loaders import read_source_clips
from omniegocap_ros.mocap.prepare import find_mocap_files, prepare_corpus
from omniegocap_ros.simulation.ground_truth import sample_ground_truth
from omniegocap_ros.training.clip_classes import classify_clips
from support import compute_distance


@pytest.fixture(scope="module")
def walk(motion):
    return motion.select_frames(slice(0, 200))


def translate_motion(motion, translation):
    return replace(motion, joints=motion.joints + translation)


def make_swimming_motion(motion):
    """Return `motion` pitched face down, 1 m above the floor."""
    pitch = Rotation.from_euler("y", 90, degrees=True).as_matrix()
    joints = (motion.joints - motion.joints[:, [sk.PELVIS]]) @ pitch.T + [0, 0, 1]
    return replace(motion, joints=joints, rotations=pitch @ motion.rotations)


@pytest.mark.parametrize(("file_name", "first_frame"), [("1_walk.bvh", 1), ("1_walk.npz", 0)], ids=["bvh", "amass"])
def test_preparation_preserves_the_motion(tmp_path, walk, file_name, first_frame):
    api.save(walk, tmp_path / file_name)
    prepare_corpus([tmp_path / file_name], tmp_path / "corpus.npz")
    corpus = read_corpus(tmp_path / "corpus.npz", "train")
    times = np.arange(190.0)[None]
    truth = sample_ground_truth(corpus, times, np.array([False]), walk.betas[None], np.ones((1, sk.JOINT_COUNT)))
    actual = truth.joints[0].numpy()
    expected = walk.joints[first_frame:][:190]
    assert np.abs(actual[..., 2] - (expected[..., 2] - walk.floor)).mean() < 0.015
    actual_pelvis_distances = compute_distance(actual, actual[:, [sk.PELVIS]])
    expected_pelvis_distances = compute_distance(expected, expected[:, [sk.PELVIS]])
    assert np.abs(actual_pelvis_distances - expected_pelvis_distances).mean() < 0.01


def test_index_assigns_splits_and_skipped_files_are_reported(tmp_path, walk):
    input_directory = tmp_path / "mocap"
    for name in ("1_walk.bvh", "2_walk.bvh", "amass/3_walk.npz", "4_unlisted.bvh"):
        api.save(walk, input_directory / name)
    (input_directory / "5_malformed.bvh").write_text("HIERARCHY")
    api.save(make_swimming_motion(walk), input_directory / "amass" / "6_elevated.npz")
    index_path = tmp_path / "index.csv"
    index_path.write_text(
        "clip,split\n1_walk,test\n2_walk,validation\n3_walk,train\n5_malformed,train\n6_elevated,train"
    )

    report = "\n".join(prepare_corpus([input_directory], tmp_path / "corpus.npz", index_path))
    for split, expected_name in {"train": "3_walk", "validation": "2_walk", "test": "1_walk"}.items():
        assert read_corpus(tmp_path / "corpus.npz", split).names == [expected_name]
    for skipped_name in ("4_unlisted", "5_malformed", "6_elevated"):
        assert skipped_name in report


def test_default_split_assigns_whole_subjects_to_validation(tmp_path, walk):
    api.save(walk.select_frames(slice(0, 40)), tmp_path / "source.bvh")
    paths = [tmp_path / f"{subject}_{trial}.bvh" for subject in "abc" for trial in (1, 2)]
    for path in paths:
        shutil.copy(tmp_path / "source.bvh", path)
    prepare_corpus(paths, tmp_path / "corpus.npz")
    assert read_corpus(tmp_path / "corpus.npz", "validation").names == ["b_1", "b_2"]
    assert read_corpus(tmp_path / "corpus.npz", "train").names == ["a_1", "a_2", "c_1", "c_2"]


def test_file_is_split_at_discontinuities_and_short_intervals_are_dropped(tmp_path, walk):
    translations = np.zeros((200, 1, 3))
    translations[80:100, :, 0] = 2
    api.save(translate_motion(walk, translations), tmp_path / "walk.npz")
    assert [len(clip.joints) for clip in read_source_clips(tmp_path / "walk.npz")] == [80, 100]


def test_no_output_is_written_without_a_valid_clip(tmp_path):
    (tmp_path / "1_malformed.bvh").write_text("HIERARCHY")
    with pytest.raises(InputError, match="1_malformed.bvh"):
        prepare_corpus([tmp_path], tmp_path / "corpus.npz")
    assert not (tmp_path / "corpus.npz").exists()


def test_missing_path_and_empty_directory_are_rejected(tmp_path):
    with pytest.raises(InputError, match="absent.bvh"):
        find_mocap_files([tmp_path / "absent.bvh"])
    with pytest.raises(InputError, match="no .bvh"):
        find_mocap_files([tmp_path])


def test_uneven_clip_keeps_its_ascent_and_is_excluded_from_the_benchmark(tmp_path, walk):
    ascent = np.zeros((200, 1, 3))
    ascent[:, 0, 2] = np.interp(np.arange(200), [60, 120], [0, 0.6])
    api.save(translate_motion(walk, ascent), tmp_path / "mocap" / "ramp.npz")
    api.save(walk, tmp_path / "mocap" / "walk.npz")
    prepare_corpus([tmp_path / "mocap"], tmp_path / "corpus.npz", split="validation")

    corpus = read_corpus(tmp_path / "corpus.npz", "validation")
    assert corpus.names == ["ramp" + UNEVEN_SUFFIX, "walk"]
    assert classify_clips(corpus).uneven.tolist() == [True, False]
    ramp_heights, walk_heights = corpus.hips[:, 2].numpy().reshape(2, 200)
    assert np.abs(ramp_heights - walk_heights - ascent[:, 0, 2]).max() < 0.06
    assert corpus.contacts[130:200].amax(1).mean() > 0.5
    assert [case.name for case in load_corpus_cases(tmp_path / "corpus.npz", "validation", "standard")] == ["walk#1"]


@pytest.mark.parametrize(("split", "index"), [("val", None), ("train", "cmu")])
def test_unknown_split_and_split_with_index_are_rejected(tmp_path, split, index):
    with pytest.raises(InputError, match=rf"split \({split}\)"):
        prepare_corpus([tmp_path], tmp_path / "corpus.npz", index, split=split)
