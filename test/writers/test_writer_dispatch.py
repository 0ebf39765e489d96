from dataclasses import replace

import numpy as np
import pytest
from writer_support import FRAME_COUNT, subsample_motion

from omniegocap_ros import api
from omniegocap_ros.writers import bvh, npz
from omniegocap_ros.writers.dispatch import validate_output_path
from support import DEMO_PATH


@pytest.mark.parametrize(("name", "expected_names"), [("a.bvh", ["a_0.bvh", "a_1.bvh"]), ("a.csv", ["a.csv"])])
def test_only_animation_formats_write_one_file_per_segment(tmp_path, motion, name, expected_names):
    two_segments = replace(subsample_motion(motion), segment=np.arange(FRAME_COUNT) // 6)
    assert [path.name for path in api.save(two_segments, tmp_path / name)] == expected_names


def test_failed_write_preserves_the_existing_file(tmp_path, motion, monkeypatch):
    def write_partial_file(_, path):
        path.write_text("partial")
        raise OSError("No space left on device")

    (tmp_path / "a.npz").write_text("original")
    monkeypatch.setattr(npz, "write_npz", write_partial_file)
    with pytest.raises(OSError):
        api.save(motion, tmp_path / "a.npz")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["original"]


def test_unsupported_extension_is_rejected(tmp_path):
    with pytest.raises(api.InputError, match=r"a\.fbx.*\.npz, \.mcap"):
        validate_output_path(tmp_path / "a.fbx")


def test_recording_format_inside_an_input_directory_is_rejected(tmp_path):
    assert validate_output_path(tmp_path / "a.NPZ", inputs=[tmp_path]) == "npz"
    with pytest.raises(api.InputError, match="input"):
        validate_output_path(tmp_path / "a.mcap", inputs=[tmp_path])


def save_segments(motion, path, segment_count):
    segments = np.arange(FRAME_COUNT) * segment_count // FRAME_COUNT
    return api.save(replace(subsample_motion(motion), segment=segments), path)


def list_names(directory, pattern="[!.]*"):
    return sorted(path.name for path in directory.glob(pattern))


@pytest.mark.parametrize("suffix", ["bvh", "glb"])
def test_files_of_an_earlier_run_are_deleted(tmp_path, motion, suffix):
    for segment_count in (1, 4, 2, 1):
        written_paths = save_segments(motion, tmp_path / f"m.{suffix}", segment_count)
        assert list_names(tmp_path) == [path.name for path in written_paths]
    assert list_names(tmp_path, "*") == [f"m.{suffix}"]


def test_files_that_are_not_unmodified_segments_are_kept(tmp_path, motion):
    save_segments(motion, tmp_path / "m.bvh", 4)
    save_segments(motion, tmp_path / "m_4.bvh", 1)  # the output for another input
    (tmp_path / "m_3.bvh").write_text("edited")
    (tmp_path / "m.bvh").write_text("not written by save")
    save_segments(motion, tmp_path / "m.bvh", 2)
    assert list_names(tmp_path) == ["m.bvh", "m_0.bvh", "m_1.bvh", "m_3.bvh", "m_4.bvh"]
    with pytest.raises(api.InputError, match="m_3.bvh"):
        save_segments(motion, tmp_path / "m.bvh", 4)
    assert (tmp_path / "m_3.bvh").read_text() == "edited"


def test_failed_segment_preserves_the_earlier_segments(tmp_path, motion, monkeypatch):
    def fail_on_second_segment(part, path):
        path.write_text("new")
        if part.segment[0] == 1:
            raise OSError("No space left on device")

    save_segments(motion, tmp_path / "m.bvh", 3)
    contents = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(bvh, "write_bvh", fail_on_second_segment)
    with pytest.raises(OSError, match="m_1.bvh"):
        save_segments(motion, tmp_path / "m.bvh", 2)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == contents


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", b"time,x,y,z,qx,qy,qz,qw\n"),
        ("a.mcap", DEMO_PATH.read_bytes()),
        ("a.mcap", DEMO_PATH.read_bytes()[:5000]),
    ],
    ids=["csv", "bag", "truncated bag"],
)
def test_own_output_is_replaced_but_a_raw_recording_is_not(tmp_path, motion, name, content):
    for _ in range(2):
        save_segments(motion, tmp_path / name, 2)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(api.InputError, match="raw recording"):
        save_segments(motion, tmp_path / name, 2)
    assert (tmp_path / name).read_bytes() == content
