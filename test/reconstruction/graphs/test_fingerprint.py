import pytest

from omniegocap_ros.reconstruction.graphs.fingerprint import (
    compute_fingerprint,
    compute_source_digest,
    find_changed_entries,
)
from omniegocap_ros.reconstruction.graphs.metadata import read_graph_metadata

SOURCE = "GAIN = 0\n\ndef apply_gain(value):\n    return GAIN * value\n"


def test_exported_graph_is_up_to_date():
    changed_entries = find_changed_entries(read_graph_metadata()["fingerprint"], compute_fingerprint())
    assert not changed_entries, f"The exported graphs are stale: {changed_entries} changed. Run `make artifacts`."


def test_fingerprint_covers_transitive_imports():
    modules = {"model.layers", "body.skeleton", "geometry.rotations", "reconstruction.live.postprocessing"}
    assert {f"omniegocap_ros.{module}" for module in modules} <= compute_fingerprint().keys()


def test_digest_ignores_comments_docstrings_and_formatting():
    documented = '"""A."""\nGAIN = (0)  # b\ndef apply_gain(\n  value,\n):\n  """C."""\n  return GAIN*value\n'
    assert compute_source_digest(documented) == compute_source_digest(SOURCE)


@pytest.mark.parametrize(("old", "new"), [("0", "0.0"), ("0", "None"), ("0", "1"), ("*", "+"), ("return ", "")])
def test_digest_detects_code_changes(old, new):
    assert compute_source_digest(SOURCE.replace(old, new)) != compute_source_digest(SOURCE)


def test_comparison_tolerates_only_rounding_errors():
    stored = {"rounded": 1.0, "changed": 1.0, "digest": "ab", "removed": "ab"}
    current = {"rounded": 1.0 + 1e-9, "changed": 1.0001, "digest": "cd", "added": "ab"}
    assert find_changed_entries(stored, current) == ["added", "changed", "digest", "removed"]
