import msgspec
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.cli.main import main
from omniegocap_ros.errors import InputError, WriteError
from omniegocap_ros.server import recorder as recorder_module
from omniegocap_ros.server.protocol import Frame
from omniegocap_ros.server.recorder import BagRecorder
from omniegocap_ros.server.samples import convert_frame
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages, make_tracker_samples
from support import compute_distance

START_STAMP_S = 1.8e9


def record_samples(path, samples, as_hands):
    with BagRecorder(path, floor=0.0) as recorder:
        for frame in iterate_frame_messages(samples, as_hands):
            recorder.on_sample(convert_frame(msgspec.convert(frame, Frame), START_STAMP_S + frame["time"]))


@pytest.mark.parametrize("device", ["openxr", "openxr-controllers"])
def test_recording_reconstructs_without_options(tmp_path, capsys, device):
    samples = {name: rows[rows[:, 0] >= 6] for name, rows in make_tracker_samples(device, 12, rate_hz=72).items()}
    record_samples(tmp_path / "input.mcap", samples, as_hands=device == "openxr")
    assert main(["reconstruct", str(tmp_path / "input.mcap"), "-o", str(tmp_path / "motion.npz")]) == 0
    assert "Warning" not in capsys.readouterr().err
    motion = api.load(tmp_path / "motion.npz")
    expected = api.reconstruct(api.from_arrays(**samples), device=device, floor=0)
    assert compute_distance(motion.joints, expected.joints).max() < 0.005
    if device != "openxr":
        assert motion.finger_poses is None
        return

    is_measured = np.isfinite(motion.finger_poses).all((2, 3))
    assert np.isnan(motion.finger_poses[~is_measured]).all()
    assert 0.2 < is_measured.mean() < 0.8
    assert motion.observed[:, :2][is_measured].all()
    poses = motion.finger_poses[is_measured]
    assert np.median(compute_distance(poses[:, 0, :3], motion.joints[:, 20:][is_measured])) < 0.02
    # In the synthetic hand, the last joint is 24 steps of 7 mm along the wrist's -z axis.
    expected_tips = poses[:, 0, :3] + Rotation.from_quat(poses[:, 0, 3:]).apply([0, 0, -0.168])
    assert compute_distance(poses[:, -1, :3], expected_tips).max() < 1e-3
    assert len(motion.select_frames(slice(5)).finger_poses) == 5


def test_existing_file_is_refused_and_an_empty_recording_leaves_none(tmp_path):
    path = tmp_path / "input.mcap"
    with BagRecorder(path, floor=0.0):
        pass
    assert not path.exists()
    path.write_text("earlier recording")
    with pytest.raises(InputError, match="exists"):
        BagRecorder(path, floor=0.0)


def test_write_error_is_raised_at_the_end(tmp_path, monkeypatch):
    def fail_writing(_messages, _path):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(recorder_module, "write_messages", fail_writing)
    with pytest.raises(WriteError, match=r"input\.mcap: No space"):
        record_samples(tmp_path / "input.mcap", make_tracker_samples("openxr", 1, rate_hz=30), as_hands=True)
