import json
from pathlib import Path

from omniegocap_ros.cli.main import main

# The first 200 frames of the synthetic recording, as release 0.3.0 reconstructs them. The file is stored so that the
# visibility of the feet does not depend on the shipped weights.
CORPUS_PATH = Path(__file__).with_name("walk_corpus.npz")


def test_rig_reduces_the_error_and_the_occupied_space_contains_the_surface(tmp_path):
    options = ["--split=validation", "--space", "--rig=front-rear", "--setup=head-only", f"--json={tmp_path}/a.json"]
    assert main(["evaluate", str(CORPUS_PATH), *options]) == 0
    tables = json.loads((tmp_path / "a.json").read_text())
    head_only = tables["head-only"]["live"]
    rig = tables["front-rear"]["live"]
    assert head_only["Feet seen, %"] == 0
    assert rig["Feet seen, %"] > 20
    assert rig["Legs, mm"] < head_only["Legs, mm"]
    assert rig["Hands, mm"] < head_only["Hands, mm"]
    assert head_only["Surface held, %"] > 95
    assert head_only["Surface held 0.5 s ahead, %"] > 95
