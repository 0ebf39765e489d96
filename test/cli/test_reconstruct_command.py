"""The summary that `reconstruct` prints, and its handling of outputs that fail."""

import re

import pytest
import torch

from omniegocap_ros import api
from omniegocap_ros.cli.main import main
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.writers import animation
from support import write_bag


@pytest.fixture(autouse=True)
def create_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_bag(tmp_path / "input.mcap", make_synthetic_recording(2))


def run_reconstruct(*arguments):
    return main(["reconstruct", "input.mcap", f"--floor={FLOOR_Z_M}", *arguments])


@pytest.mark.parametrize("arguments", [[], ["--live"]])
def test_summary_is_printed(arguments, capsys):
    assert run_reconstruct(*arguments) == 0
    output = capsys.readouterr().out
    assert "head: /head/odom" in output
    assert re.search(r"left_wrist: (none|/hands/left, seen in \d+%)", output)
    assert re.search(r"body: [\d.]+ s of 2\.0 s", output)
    assert "floor: z = -1.52 m (given)" in output
    assert re.search(r"height: 1\.\d\d m \(estimated\)", output)


def test_other_outputs_are_written_after_one_fails(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(animation, "MAX_GIF_DURATION_S", 1)
    assert run_reconstruct("-o", "a.gif", "-o", "a.npz") == 1
    assert "Cannot write a.gif" in capsys.readouterr().err
    assert len(api.load(tmp_path / "a.npz").stamps) == 60


@pytest.mark.parametrize("output_name", ["long.gif", "protected.npz", "raw.csv", "raw.csv/a.npz"])
def test_output_is_checked_before_reconstruction(tmp_path, monkeypatch, capsys, output_name):
    monkeypatch.setattr(animation, "MAX_GIF_DURATION_S", 1)
    monkeypatch.delattr(api, "reconstruct")
    (tmp_path / "protected.npz").touch(0o444)
    (tmp_path / "raw.csv").write_text("time,x,y,z,qx,qy,qz,qw\n")
    assert run_reconstruct("-o", output_name) == 1
    assert output_name in capsys.readouterr().err


def test_failed_allocation_is_reported_without_a_traceback(monkeypatch, capsys):
    monkeypatch.setattr(OfflinePipeline, "run", lambda _: torch.empty(2**60, dtype=torch.uint8))
    assert run_reconstruct() == 1
    assert "input.mcap: Out of memory" in capsys.readouterr().err
    with pytest.raises(MemoryError):
        api.reconstruct("input.mcap")
