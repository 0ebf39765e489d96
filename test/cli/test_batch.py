"""Directories of recordings, parallel jobs, and the options that every command shares."""

import re

import pytest

from omniegocap_ros import api
from omniegocap_ros.cli.batch import expand_inputs
from omniegocap_ros.cli.main import main
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from readers.layout_writers import write_wide_csv
from support import write_bag


def test_directory_is_expanded_into_named_recordings(tmp_path):
    for name in [
        "a.mcap", "README.txt", "bag/metadata.yaml", "bag/bag_0.db3", "bag/bag_1.db3", "tasks/wipe/0.hdf5",
        "aria/slam/closed_loop_trajectory.csv", "aria/hand_tracking/hand_tracking_results.csv",
        "take/hmd.csv", "take/left_controller.csv", "trials/head_1.csv", "trials/lefthand_1.csv", "trials/head_2.csv",
    ]:  # fmt: skip
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    names = [name for _, name in expand_inputs([tmp_path])]
    assert names == ["a", "aria", "bag", "take", "tasks_wipe_0", "trials_head_1", "trials_head_2"]
    assert [path.name for path, _ in expand_inputs(sorted((tmp_path / "take").iterdir()))] == ["hmd.csv"]


def test_jobs_run_in_parallel_and_finished_outputs_are_skipped(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "takes").mkdir()
    write_bag(tmp_path / "takes/good.mcap", make_synthetic_recording(2))
    (tmp_path / "takes/bad.csv").write_text("1,2,3,4,5")
    arguments = ["reconstruct", "takes", f"--floor={FLOOR_Z_M}", "--end=1", "-o", "out/", "--jobs=2", "--skip-existing"]
    assert main(arguments) == 1
    assert re.search("bad.csv.*--columns", capsys.readouterr().err)
    assert len(api.load("out/good.npz").stamps) == 30
    (tmp_path / "takes/bad.csv").rename("takes/.bad.csv")
    write_bag(tmp_path / "takes/new.mcap", make_synthetic_recording(2))
    assert main(arguments) == 0
    output = capsys.readouterr().out
    assert "Skipped takes/good.mcap" in output
    assert "Wrote out/new.npz" in output


def test_inspect_ranks_the_presets_if_none_clearly_fits(tmp_path, capsys):
    path = write_wide_csv(tmp_path / "a.csv", "unity")
    main(["inspect", str(path), "--left-topic=none", "--right-topic=none"])
    assert re.search(r"presets, best fit first.*unity \(\+\d", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "expected_pattern"),
    [
        (["--version"], r"^omniegocap \d+\.\d+"),
        (["reconstruct", "--help"], r"(?s)--no-live.*input options:.*optitrack.*--no-keep-repeats.*recording options:"),
    ],
)
def test_information_is_printed(arguments, expected_pattern, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert re.search(expected_pattern, capsys.readouterr().out)
