import json
import runpy
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from omniegocap_ros.cli.main import main
from omniegocap_ros.errors import InputError
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.training.config import TrainingConfig
from omniegocap_ros.training.trainer import Trainer
from support import ROOT

TINY_SETTINGS = {"size": "tiny", "batch": 4, "frames": 32}
TINY_FLAGS = [f"--{name}={value}" for name, value in TINY_SETTINGS.items()]
CONFIG = TrainingConfig(**TINY_SETTINGS, steps=60, checkpoint_every=40, learning_rate=0.02, repeats=2, dropout=0.05)


@pytest.fixture(scope="module")
def finished_run(corpus_path, tmp_path_factory):
    """The output directory of a whole run, and its validation error before and after."""
    directory = tmp_path_factory.mktemp("run")
    trainer = Trainer([corpus_path], directory, CONFIG)
    initial_error = trainer.compute_validation_losses()["validation_position"]
    return directory, initial_error, list(trainer.run())[-1]["validation_position"]


def test_training_reduces_the_validation_error(finished_run):
    _, initial_error, final_error = finished_run
    assert final_error < 0.8 * initial_error


def test_resumed_run_equals_an_uninterrupted_one_with_any_worker_count(corpus_path, finished_run, tmp_path):
    assert len(list(islice(Trainer([corpus_path], tmp_path, CONFIG).run(), 45))) == 45
    assert len(list(Trainer([corpus_path], tmp_path, replace(CONFIG, workers=1)).run())) == 20
    expected = load_weights(finished_run[0] / "weights.safetensors").tensors
    actual = load_weights(tmp_path / "weights.safetensors").tensors
    assert all(np.array_equal(expected[name], actual[name]) for name in expected)


def test_weights_record_their_training_settings(finished_run):
    training_settings = load_weights(finished_run[0] / "weights.safetensors").training_settings
    assert training_settings.items() >= {"learning_rate": 0.02, "batch": 4, "completed_steps": 60}.items()


@pytest.mark.parametrize("change", [{"seed": 1}, {"batch": 2}, {"learning_rate": 0.01}, {"steps": 99}])
def test_resuming_with_different_settings_is_rejected(corpus_path, finished_run, change):
    ((name, value),) = change.items()
    with pytest.raises(InputError, match=f"{name} was {getattr(CONFIG, name)} and is now {value}"):
        Trainer([corpus_path], finished_run[0], replace(CONFIG, **change))


def test_resuming_with_different_data_is_rejected(corpus_path, finished_run):
    with pytest.raises(InputError, match="data"):
        Trainer([corpus_path, corpus_path], finished_run[0], CONFIG)


def test_time_limit_saves_a_checkpoint(corpus_path, tmp_path):
    assert main(["train", str(corpus_path.with_name("mocap")), f"-o{tmp_path}", *TINY_FLAGS, "--minutes=0"]) == 0
    assert Trainer([tmp_path / "corpus.npz"], tmp_path, TrainingConfig(**TINY_SETTINGS)).step == 1


def test_two_processes_train_weights_that_can_be_evaluated(corpus_path, tmp_path):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    launcher += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "-m", "omniegocap_ros"]
    subprocess.run([*launcher, "train", corpus_path, "-o", tmp_path, *TINY_FLAGS, "--steps=3"], check=True)
    options = [f"--weights={tmp_path / 'weights.safetensors'}", "--split=validation", f"--json={tmp_path / 'a.json'}"]
    assert main(["evaluate", str(corpus_path), *options]) == 0
    metrics = json.loads((tmp_path / "a.json").read_text())["standard"]
    assert 0 < metrics["mean pose"]["MPJPE, mm"] < metrics["offline"]["MPJPE, mm"]


def test_fine_tuning_starts_from_the_shipped_weights(corpus_path, tmp_path):
    network = Trainer([corpus_path], tmp_path, TrainingConfig(start_from="shipped")).network
    assert np.array_equal(network.state_dict()["out.weight"], load_weights().tensors["out.weight"])
    with pytest.raises(InputError, match="do not have the size tiny"):
        Trainer([corpus_path], tmp_path, TrainingConfig(start_from="shipped", **TINY_SETTINGS))


def test_radius_calibration_enlarges_radii_that_are_too_small(corpus_path, tmp_path):
    calibrate_radii = runpy.run_path(ROOT / "tools" / "calibrate_radii.py")["main"]
    path = tmp_path / "weights.safetensors"
    load_weights().save(path)
    calibrate_radii(corpus_path, path)
    weights = load_weights(path)
    expected = weights.tensors["log_radius_shift"].copy()
    weights.tensors["log_radius_shift"] -= 0.5
    weights.save(path)
    calibrate_radii(corpus_path, path)
    assert np.median(np.abs(load_weights(path).tensors["log_radius_shift"] - expected)) < 0.1
