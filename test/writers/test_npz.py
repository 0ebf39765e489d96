from dataclasses import replace

import numpy as np
import pytest
import smplx
import torch
from writer_support import subsample_motion

from omniegocap_ros import api
from omniegocap_ros.body.body_model import load_body_model, load_open_body
from omniegocap_ros.body.smpl_files import OPEN_BODY_PATH
from omniegocap_ros.writers.npz import FORMAT_VERSION
from teleoperation_support import make_frame

EXPECTED_SHAPES = {
    "stamps": (12,),
    "segment": (12,),
    "joints": (12, 22, 3),
    "radius95": (12, 22),
    "observed": (12, 4),
    "T_output_input": (4, 4),
    "frame_id": (),
    "betas": (16,),
    "root_orient": (12, 3),
    "pose_body": (12, 63),
    "trans": (12, 3),
    "poses": (12, 156),
    "gender": (),
}


def test_npz_has_the_documented_keys(tmp_path, motion):
    (path,) = api.save(subsample_motion(motion), tmp_path / "a.npz")
    with np.load(path) as archive:
        assert {key: archive[key].shape for key in EXPECTED_SHAPES} == EXPECTED_SHAPES
        assert not archive["betas"].any()
        assert archive["open_betas"].any()
        assert archive["mocap_frame_rate"] == 30


def test_npz_round_trip(tmp_path, motion):
    expected = subsample_motion(motion)
    actual = api.load(*api.save(expected, tmp_path / "a.npz"))
    assert np.allclose(actual.rotations, expected.rotations, atol=1e-4)
    for name in ("stamps", "joints", "radius95", "observed", "head_position", "open_betas", "frame_id", "floor"):
        assert np.array_equal(getattr(actual, name), getattr(expected, name)), name


def test_newer_format_version_is_rejected(tmp_path, motion):
    (path,) = api.save(subsample_motion(motion), tmp_path / "a.npz")
    with np.load(path) as archive:
        arrays = dict(archive) | {"format_version": FORMAT_VERSION + 1}
    np.savez(path, **arrays)
    with pytest.raises(api.InputError, match=f"format_version is {FORMAT_VERSION + 1}.* up to {FORMAT_VERSION}"):
        api.load(path)


def test_neutral_smplx_stands_on_the_floor_under_our_pelvis(tmp_path):
    body = load_open_body()
    for height_m in (1.55, 1.95):
        betas = body.fit_betas_to_height(np.zeros(16), height_m)
        frame = make_frame(0)
        frame.joints[0, 0, 2] = frame.floor + body.compute_pelvis_height(betas)
        with np.load(*api.save(replace(frame, open_betas=betas[None]), tmp_path / f"{height_m}.npz")) as archive:
            assert archive["trans"][0] + [0.003, -0.351, 0.012] == pytest.approx([3, -2, 0.95])
            assert archive["height"] == pytest.approx(height_m)
            assert archive["mocap_framerate"] == 30


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("SMPLX_FEMALE.npz", "female"),
        ("male/model.npz", "male"),
        ("basicModel_f_lbs.npz", "female"),
        ("b.npz", "neutral"),
    ],
)
def test_gender_comes_from_the_body_file_name(tmp_path, name, expected):
    body_path = tmp_path / "models" / name
    body_path.parent.mkdir(parents=True)
    body_path.symlink_to(OPEN_BODY_PATH)
    frame = replace(make_frame(0), body=load_body_model(body_path))
    with np.load(*api.save(frame, tmp_path / "a.npz")) as archive:
        assert archive["gender"] == expected
        assert 0.8 < archive["trans"][0, 2] < 1.1


def test_smplx_poses_the_open_body_as_documented(tmp_path):
    with np.load(*api.save(make_frame(0), tmp_path / "a.npz")) as archive:
        poses = torch.tensor(archive["poses"][:, :72])
        expected = archive["joints"]
    arrays = dict(np.load(OPEN_BODY_PATH))
    arrays["shapedirs"] = np.pad(arrays["shapedirs"], [(0, 0), (0, 0), (0, 284)])
    model = smplx.SMPL("", data_struct=smplx.utils.Struct(**arrays), num_betas=16)
    output = model(torch.zeros(1, 16), poses[:, 3:], poses[:, :3], torch.tensor(expected[:, 0]).float())
    assert np.allclose(output.joints[:, :22].detach(), expected, atol=1e-3)
