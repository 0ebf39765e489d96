"""A file of each released format version loads with its values intact, and a newer version is rejected."""

import shutil

import numpy as np
import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from omniegocap_ros import api
from omniegocap_ros.calibration.calibration import load_calibration
from omniegocap_ros.evaluation.cases import load_corpus_cases
from omniegocap_ros.mocap.corpus import read_corpus
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.training.config import TrainingConfig
from omniegocap_ros.training.trainer import Trainer
from support import ROOT, make_sample_arrays, reconstruct_arrays

V1_DIRECTORY = ROOT / "test" / "stored" / "v1"
CHECKPOINT_CONFIG = TrainingConfig(size="tiny", steps=21, batch=4, frames=32)


def copy_with_newer_version(name, output_directory):
    with safe_open(V1_DIRECTORY / name, "pt") as file:
        metadata = file.metadata() | {"format_version": "99"}
    save_file(load_file(V1_DIRECTORY / name), output_directory / name, metadata)
    return output_directory / name


def test_v1_motion_loads_and_round_trips(tmp_path):
    motion = api.load(V1_DIRECTORY / "motion.npz")
    assert (motion.frame_id, motion.floor) == ("odom", -1.52)
    assert motion.joints[-1, 20] == pytest.approx([3.3279356, 3.1008895, -0.6285125], abs=1e-6)
    assert motion.radius95[-1, 20] == pytest.approx(0.4261424, abs=1e-6)
    with np.load(V1_DIRECTORY / "motion.npz") as stored, np.load(*api.save(motion, tmp_path / "a.npz")) as rewritten:
        for name in stored:
            if name == "trans":  # it positioned the open body, and now positions the neutral SMPL-X
                np.testing.assert_allclose(motion.compute_smpl_parameters()[1], stored[name], atol=1e-4)
            elif stored[name].ndim:
                np.testing.assert_allclose(rewritten[name], stored[name], rtol=1e-5, atol=1e-4, err_msg=name)
            else:
                assert rewritten[name] == stored[name], name


def test_v1_calibration_loads():
    calibration = load_calibration(V1_DIRECTORY / "calibration.yaml")
    assert (calibration.device, calibration.frame_id, calibration.method) == ("generic", "odom", "cloud")
    assert (calibration.height, calibration.floor) == (1.7, -1.520028829574585)
    assert np.array_equal(calibration.T_output_input, np.eye(4))
    assert np.array_equal(calibration.R_device_head, np.eye(3))
    assert calibration.head_offset.tolist() == [0, 0, 0]


def test_v1_weights_load_and_reconstruct():
    stored = load_file(V1_DIRECTORY / "weights.safetensors")
    loaded = load_weights(V1_DIRECTORY / "weights.safetensors").build_network().state_dict()
    assert loaded.keys() == stored.keys()
    assert all(torch.equal(loaded[name], stored[name].float()) for name in stored)
    motion = reconstruct_arrays(make_sample_arrays(1), weights=str(V1_DIRECTORY / "weights.safetensors"))
    assert motion.joints[-1, 20] == pytest.approx([-0.0256, 0.7079, -0.1626], abs=0.005)


def test_v1_checkpoint_resumes(tmp_path):
    shutil.copy(V1_DIRECTORY / "checkpoint.safetensors", tmp_path)
    trainer = Trainer([V1_DIRECTORY / "corpus.npz"], tmp_path, CHECKPOINT_CONFIG)
    loaded = {f"network/{name}": value for name, value in trainer.network.state_dict().items()}
    loaded |= {f"average/{name}": value for name, value in trainer.average.module.state_dict().items()}
    for index, optimizer in enumerate(trainer.optimizers):
        for parameter_index, state in optimizer.state_dict()["state"].items():
            loaded |= {f"optimiser{index}/{parameter_index}/{name}": value for name, value in state.items()}
    stored = load_file(V1_DIRECTORY / "checkpoint.safetensors")
    assert loaded.keys() == stored.keys()
    assert all(torch.equal(loaded[name], stored[name]) for name in stored)
    assert trainer.step == 20
    assert len(list(trainer.run())) == 1


def test_v1_corpus_loads():
    corpus = read_corpus(V1_DIRECTORY / "corpus.npz", "train")
    assert (corpus.names, corpus.lengths.tolist()) == (["2_walk"], [139])
    assert corpus.hips[100].tolist() == pytest.approx([-1.328, 2.8011, 0.8567], abs=1e-5)
    assert corpus.poses[100, 20].tolist() == pytest.approx([-0.5383, 0.8073, 0.2419, -0.356, 0.0423, -0.9335], abs=1e-4)
    assert corpus.contacts.sum(0).tolist() == [57, 56, 65, 65]


@pytest.mark.parametrize(
    ("setup", "seen_counts", "height"), [("standard", [75, 83], 1.80365), ("rough", [31, 62], 1.86614)]
)
def test_benchmark_seeds_are_unchanged(setup, seen_counts, height):
    (case,) = load_corpus_cases(V1_DIRECTORY / "corpus.npz", "validation", setup)
    assert case.frames.seen[:, :2].sum(0).tolist() == seen_counts
    assert case.truth.height == pytest.approx(height, abs=1e-4)


def test_newer_calibration_is_rejected(tmp_path):
    (tmp_path / "newer.yaml").write_text(
        (V1_DIRECTORY / "calibration.yaml").read_text().replace("version: 1", "version: 99")
    )
    with pytest.raises(api.InputError, match="later release"):
        load_calibration(tmp_path / "newer.yaml")


def test_newer_weights_are_rejected(tmp_path):
    with pytest.raises(api.InputError, match="format_version is 99"):
        load_weights(copy_with_newer_version("weights.safetensors", tmp_path))


def test_newer_checkpoint_is_rejected(tmp_path):
    copy_with_newer_version("checkpoint.safetensors", tmp_path)
    with pytest.raises(api.InputError, match="format_version is 99"):
        Trainer([V1_DIRECTORY / "corpus.npz"], tmp_path, CHECKPOINT_CONFIG)
