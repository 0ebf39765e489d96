import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.cli.main import main
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from support import DEMO_PATH, ROOT, compute_distance, make_rig_recording, make_sample_arrays, write_bag

MODEL_FLAGS = ["--weights", "--steps", "--seed", "--body-model"]


def run_command(*arguments):
    return main([str(argument) for argument in arguments])


def test_inspect_prints_a_working_reconstruct_command(tmp_path, capsys, monkeypatch, motion):
    monkeypatch.chdir(tmp_path)
    assert run_command("inspect", shutil.copy(DEMO_PATH, "my $(bag).mcap")) == 0
    output = capsys.readouterr().out
    assert "/head/odom, 60 Hz" in output
    assert "floor: z = -1.52" in output
    assert run_command(*shlex.split(output.split("To reconstruct: omniegocap")[1])) == 0
    assert compute_distance(api.load("motion.npz").joints, motion.joints).max() < 0.005


def test_inspect_reports_gaps_and_a_missing_floor(tmp_path, capsys):
    head = make_sample_arrays(6)["head"]
    elapsed_s = head[:, 0] - head[0, 0]
    np.savetxt(tmp_path / "head.txt", head[(elapsed_s < 2) | (elapsed_s > 4)], "%.6f")
    assert run_command("inspect", tmp_path / "head.txt") == 0
    output = capsys.readouterr().out
    assert re.search(r"1 gap\(s\), the longest 2\.[01] s", output)
    assert "floor: estimated from the feet" in output


def test_inspect_reports_the_cues_that_a_rig_fuses(tmp_path, capsys, motion):
    recording, _ = make_rig_recording(motion.select_frames(slice(0, 90)))
    bag_path = write_bag(tmp_path / "rig.mcap", recording)
    assert run_command("inspect", bag_path, "--rig=front-rear", f"--floor={FLOOR_Z_M}") == 0
    seen_percent = re.search(r"left_wrist: camera rig, seen in (\d+)%", capsys.readouterr().out)[1]
    assert int(seen_percent) > 50


def test_an_invalid_input_does_not_stop_the_other_inputs(tmp_path, capsys):
    (tmp_path / "invalid.mcap").write_text("not a bag")
    assert run_command("reconstruct", tmp_path / "invalid.mcap", DEMO_PATH, "-o", tmp_path / "{name}.bvh") == 1
    assert re.search(r"invalid\.mcap: .*bag", capsys.readouterr().err)
    assert (tmp_path / "demo.bvh").exists()


def test_an_input_is_not_overwritten_through_a_symlink(tmp_path, capsys):
    shutil.copy(DEMO_PATH, tmp_path / "input.mcap")
    (tmp_path / "link.mcap").symlink_to("input.mcap")
    assert run_command("reconstruct", tmp_path / "link.mcap", "-o", tmp_path / "input.mcap") == 1
    assert re.search("written over|overwrit", capsys.readouterr().err)
    assert (tmp_path / "input.mcap").read_bytes() == DEMO_PATH.read_bytes()


def test_a_saved_calibration_replaces_the_point_cloud(tmp_path):
    calibration_path = str(tmp_path / "calibration.yaml")
    assert run_command("calibrate", DEMO_PATH, "-o", calibration_path) == 0
    motion = api.reconstruct(DEMO_PATH, points_topic="none", calibration=calibration_path)
    assert motion.floor == pytest.approx(FLOOR_Z_M, abs=0.005)
    with pytest.raises(api.InputError, match="(?i)calibrate again|recalibrate"):
        api.reconstruct(DEMO_PATH, device="zed", calibration=calibration_path)


@pytest.mark.parametrize(
    ("command", "offered_flags", "omitted_flags"),
    [
        ("replay", ["--head-topic", "--rig", "--body-model", "--device", "--units"], [*MODEL_FLAGS[:3], "--height"]),
        ("evaluate", MODEL_FLAGS[:3], ["--body-model", "--device"]),
        ("inspect", ["--device", "--floor", "--rig"], MODEL_FLAGS),
        ("calibrate", ["--device", "--height"], [*MODEL_FLAGS, "--rig"]),
    ],
)
def test_a_command_offers_only_the_options_that_it_reads(command, offered_flags, omitted_flags, capsys):
    with pytest.raises(SystemExit):
        run_command(command, "--help")
    flags = set(re.findall(r"^  (--[\w-]+)", capsys.readouterr().out, re.MULTILINE))
    assert flags >= set(offered_flags)
    assert flags.isdisjoint(omitted_flags)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["reconstruct", "motion.npz", "--floor=0", "--live"], "--floor, --live cannot"),
        (["view", "motion.npz", "--height=1.7"], "--height cannot"),
        (["reconstruct", "a/input.csv", "b/input.csv"], "input_motion.npz would be written twice"),
        (["replay", "input.csv", "--rate=0"], "--rate (0)"),
        (["replay", "input.csv", "--loop", "--output=motion.npz"], "--loop"),
        (["calibrate", "input.csv", "--output=calibration.txt"], "--output (calibration.txt)"),
        (["calibrate", "bag", "--output=bag/metadata.yaml"], "would overwrite"),
        (["prepare", "mocap", "--output=mocap/corpus.npz"], "--output (mocap/corpus.npz)"),
        (["evaluate", "--setup=rough"], "corpus"),
        (["evaluate", "corpus.npz", "--json=metrics.txt"], "--json (metrics.txt)"),
        (["benchmark", "--seconds=1"], "--seconds (1) must be from 2 to 21600"),
    ],
)
def test_an_invalid_argument_is_named_by_its_flag(arguments, expected_message, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_command(*arguments) == 1
    assert expected_message in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["--help"], ["train", "--help"], ["reconstruct", "-h"], ["inspect", DEMO_PATH]])
def test_torch_is_not_imported(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "omniegocap_ros", *arguments]
    output = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    imported_modules = re.findall(r"\| +([\w.]+)$", output, re.MULTILINE)
    assert "argparse" in imported_modules
    assert "torch" not in imported_modules


def test_a_missing_extra_is_named_in_the_error(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    assert run_command("reconstruct", DEMO_PATH, "-o", tmp_path / "motion.mp4") == 1
    assert "[video]" in capsys.readouterr().err


def test_the_wheel_contains_every_package_file(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "omniegocap_ros", source / "omniegocap_ros", ignore=shutil.ignore_patterns("__pycache__"))
    package_files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", source], cwd=tmp_path, check=True)
    assert package_files <= set(zipfile.ZipFile(*tmp_path.glob("*.whl")).namelist())


def test_a_negative_offset_is_parsed_as_a_value(tmp_path):
    output_path = tmp_path / "motion.npz"
    assert (
        run_command("reconstruct", DEMO_PATH, "--floor", "-1.52", "--head-offset", "-0.1,0,0", "-o", output_path) == 0
    )
    expected = api.reconstruct(DEMO_PATH, floor=FLOOR_Z_M, head_offset=(-0.1, 0, 0))
    assert np.allclose(api.load(output_path).joints, expected.joints)
    assert expected.head_position[0, 0] == pytest.approx(-0.1, abs=0.01)
