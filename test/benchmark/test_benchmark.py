"""These tests check which measurements are reported, and never their values, which depend on the machine's load."""

import json
import platform

import pytest

from omniegocap_ros.benchmark.model_baselines import measure_models
from omniegocap_ros.benchmark.ratios import compute_ratios
from omniegocap_ros.cli.main import main


def test_benchmark_writes_every_stage_and_the_environment(tmp_path, capsys):
    assert main(["benchmark", "--only=stages", "--seconds=2", f"--json={tmp_path / 'speed.json'}"]) == 0
    results = json.loads((tmp_path / "speed.json").read_text())
    assert list(results) == ["environment", "stages", "ratios"]
    assert results["environment"]["python"] == platform.python_version()
    assert results["environment"]["cpu"]
    assert {"torch", "onnxruntime"} <= results["environment"]["libraries"].keys()

    measurements = results["stages"]["2"]
    assert {"`reconstruct --live`, peak MB", "Read ROS 1, s", "Track, s", "Write gif, s"} <= measurements.keys()
    assert min(measurements.values()) > 0
    assert "| Read Aria, s |" in capsys.readouterr().out


def test_model_speedups_are_relative_to_the_baselines():
    measurements = measure_models(baseline_frame_time_s=0.004, frame_count=32)
    assert measurements["Live speedup"] == pytest.approx(4 / measurements["Live step, ms"])
    paper_ms = measurements["`paper` size at 30 steps, 32 frames, ms"]
    assert measurements["Offline speedup"] == pytest.approx(paper_ms / measurements["Offline, 32 frames, ms"])


def test_ratios_match_hand_computed_values():
    longest = {
        "`reconstruct --live`, CPU time over the baseline's": 0.25,
        "`reconstruct`, CPU time over the baseline's": 0.05,
        "`reconstruct`, s": 10,
        "`reconstruct`, peak MB": 812,
        "Write mcap, s": 7,
    }
    results = {
        "model": {"Live speedup": 6, "Live step, ms": 2},
        "startup": {"`reconstruct` of the 14 s demo bag, s": 1.5, "Import numpy and scipy.spatial, s": 0.5},
        "stages": {"10": {}, "2100": longest, "300": {"`reconstruct`, peak MB": 300}},
        "nodes": {"`reconstruction_node` CPU load, % of a core": 30},
    }
    assert list(compute_ratios(results).values()) == pytest.approx([6, 4, 20, 0.7, 1, 3, 5])
