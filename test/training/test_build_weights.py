import runpy
from dataclasses import replace
from types import SimpleNamespace

import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.model.weights import load_weights
from support import ROOT

script = SimpleNamespace(**runpy.run_path(str(ROOT / "tools/build_weights.py")))


def save_trained_weights(path, completed_steps):
    replace(load_weights(), training_settings={"steps": 10, "completed_steps": completed_steps}).save(path)
    return path


def test_finished_training_is_installed(tmp_path):
    trained_path = save_trained_weights(tmp_path / "trained.safetensors", completed_steps=10)
    script.install_weights(trained_path, tmp_path / "shipped.safetensors")
    assert (tmp_path / "shipped.safetensors").read_bytes() == trained_path.read_bytes()


def test_interrupted_training_is_not_installed(tmp_path):
    trained_path = save_trained_weights(tmp_path / "trained.safetensors", completed_steps=7)
    with pytest.raises(InputError, match="step 7 of 10"):
        script.install_weights(trained_path, tmp_path / "shipped.safetensors")
    assert not (tmp_path / "shipped.safetensors").exists()


@pytest.mark.parametrize(
    ("option", "cause"), [("--size=tiny", "--size is tiny"), ("--other-skeleton=missing", "No such file.*missing")]
)
def test_invalid_argument_is_refused_before_the_training(tmp_path, option, cause):
    args = script.parse_arguments([str(tmp_path / "absent.npz"), "-o", str(tmp_path / "run"), option])
    with pytest.raises(InputError, match=cause):
        script.build_weights(args)


def test_every_stage_is_an_existing_script(tmp_path):
    assert all(stage[0].is_file() for stage in script.list_stages(tmp_path / "corpus.npz", None))
