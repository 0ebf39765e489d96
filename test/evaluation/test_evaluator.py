import json
from dataclasses import replace

import pytest

from omniegocap_ros import api
from omniegocap_ros.cli.main import main
from omniegocap_ros.evaluation.cases import load_corpus_cases
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.evaluator import Evaluator
from omniegocap_ros.fusion.rig import load_rig
from support import ROOT, get_shared_path

# One clip from each of five validation subjects.
ACCURACY_CLIP_NAMES = ("02_09#1", "06_02#1", "131_07#1", "70_01#1", "76_06#1")


def test_the_shipped_weights_are_accurate_on_held_out_mocap():
    cases = load_corpus_cases(get_shared_path("mocap/prepared/flat.npz"), "validation", "standard")
    cases = [case for case in cases if case.name in ACCURACY_CLIP_NAMES]
    assert len(cases) == len(ACCURACY_CLIP_NAMES)
    table = Evaluator(EvaluationConfig()).evaluate_cases(cases)
    # The MPJPE bounds are 10% above the values of release 0.4.0.
    assert table["offline"]["MPJPE, mm"] < 66
    assert table["live"]["MPJPE, mm"] < 73
    for mode in ("offline", "live"):
        assert table[mode]["Covered, %"] > 93
        assert table[mode]["Radius over error"] < 2.5


def test_other_lab_scores_bvh_files_on_their_own_skeleton(tmp_path, motion):
    api.save(motion.select_frames(slice(60, 150)), tmp_path / "mocap/first.bvh")
    api.save(motion.select_frames(slice(150, 240)), tmp_path / "mocap/second.bvh")
    assert main(["evaluate", f"--other-lab={tmp_path / 'mocap'}", f"--json={tmp_path / 'metrics.json'}"]) == 0
    tables = json.loads((tmp_path / "metrics.json").read_text())
    assert list(tables) == ["other lab", "other lab, pipeline"]
    for mode in ("offline", "live"):
        assert tables["other lab, pipeline"][mode]["Frames with a body, %"] > 95
        assert tables["other lab, pipeline"][mode]["MPJPE, mm"] < tables["other lab"]["mean pose"]["MPJPE, mm"]
    table = tables["other lab"]
    assert 0 < table["offline"]["MPJPE, mm"] < table["mean pose"]["MPJPE, mm"]
    assert table["truth"]["Deepest below the floor, cm"] < 1
    assert table["truth"]["Jerk, km/s³"] < 0.04  # the discontinuity between the two clips is excluded
    assert "Height error, cm" not in table["offline"]


def test_an_unknown_dead_camera_is_rejected():
    with pytest.raises(api.InputError, match=r"dead_camera \(top\).*front_left"):
        Evaluator(EvaluationConfig(dead_camera="top")).evaluate_rig([], load_rig("front-rear"))


def test_each_action_is_scored_on_its_own_clips():
    corpus_path = ROOT / "test/stored/v1/corpus.npz"
    (tracked_case,) = load_corpus_cases(corpus_path, "validation", "ankle-trackers")
    (head_only_case,) = load_corpus_cases(corpus_path, "validation", "head-only")
    cases = [replace(tracked_case, action="walking"), replace(head_only_case, action="sitting")]
    metrics = Evaluator(EvaluationConfig()).evaluate_cases(cases)["offline"]
    assert metrics["MPJPE, walking, mm"] < metrics["MPJPE, sitting, mm"]
    assert metrics["MPJPE, mm"] == pytest.approx((metrics["MPJPE, walking, mm"] + metrics["MPJPE, sitting, mm"]) / 2)
