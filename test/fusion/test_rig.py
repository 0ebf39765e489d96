from dataclasses import replace

import numpy as np
import pytest
import yaml
from numpy.testing import assert_allclose

from omniegocap_ros.errors import InputError
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.parameter_names import use_cli_flags

CAMERA_ENTRY = {
    "name": "front",
    "position": [0.1, -0.05, 0.02],
    "rpy_degrees": [0, 0, 0],
    "width": 640,
    "height": 480,
    "distortion_model": "plumb_bob",
    "k": [300, 0, 322.5, 0, 290, 236.5, 0, 0, 1],
}
OPTICAL_POINTS = np.array([[0.1, 0.05, 1], [-0.7, 0.3, 1], [0.5, -0.6, 1.2], [1.2, 0.9, 2]])
# Each model's `d`, and the pixels of `OPTICAL_POINTS` from OpenCV 5.1.0: `cv2.projectPoints`, or
# `cv2.fisheye.projectPoints` for equidistant, with a zero rvec and tvec and the `k` above.
OPENCV_PROJECTIONS = {
    "plumb_bob": (
        [-0.12, 0.03, 0.002, -0.004, -0.006],
        [[352.4221, 250.9769], [123.1185, 319.149], [440.5867, 99.1754], [490.6514, 359.2254]],
    ),
    "rational_polynomial": (
        [0.25, -0.04, 0.002, -0.004, 0.006, 0.35, -0.02, 0.01],
        [[352.4296, 250.9805], [121.857, 319.6716], [441.2773, 98.3743], [491.7304, 360.0077]],
    ),
    "equidistant": (
        [0.05, -0.02, 0.008, -0.003],
        [[352.3944, 250.9489], [139.7778, 312.1992], [434.9387, 106.0711], [479.6824, 350.4572]],
    ),
}


def load_entries(directory, *entries):
    path = directory / "rig.yaml"
    path.write_text(yaml.safe_dump({"cameras": list(entries)}))
    return load_rig(str(path))


@pytest.mark.parametrize("model", OPENCV_PROJECTIONS)
def test_projection_and_unprojection_match_opencv(tmp_path, model):
    coefficients, expected_pixels = OPENCV_PROJECTIONS[model]
    (camera,) = load_entries(tmp_path, CAMERA_ENTRY | {"distortion_model": model, "d": coefficients})
    right, down, forward = OPTICAL_POINTS.T
    displacements = np.c_[forward, -right, -down]
    pixels, is_in_view = camera.project_points(CAMERA_ENTRY["position"] + displacements)
    assert is_in_view.all()
    assert_allclose(pixels, expected_pixels, atol=1e-3)
    assert_allclose(camera.unproject_pixels(np.array(expected_pixels)), normalize_vectors(displacements), atol=1e-5)


@pytest.mark.parametrize("model", OPENCV_PROJECTIONS)
def test_points_behind_or_beside_the_camera_are_out_of_view(tmp_path, model):
    (camera,) = load_entries(tmp_path, CAMERA_ENTRY | {"distortion_model": model})
    _, is_in_view = camera.project_points(camera.position + [[-1, 0.1, 0], [0.1, 1, 0], [1, 0, 0]])
    assert is_in_view.tolist() == [False, False, True]


def test_positive_pitch_points_the_optical_axis_down():
    camera = replace(load_rig("front")[0], position=np.zeros(3))
    pitch = np.radians(30)
    assert_allclose(camera.unproject_pixels(camera.principal_point), [np.cos(pitch), 0, -np.sin(pitch)], atol=1e-12)
    pixel, _ = camera.project_points(np.array([1, -0.2, -1]))
    assert (pixel > camera.principal_point).all()


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"distortion_model": "pinhole"}, "distortion_model is 'pinhole'.*plumb_bob"),
        ({"position": [12, 0, 12]}, r"position is \[12, 0, 12\].*metres"),
        ({"w": 640}, "'w'"),
        ({"name": "front left"}, "name is 'front left'"),
        ({"d": [0] * 6}, "d is .*at most 5"),
        ({"k": [300, 300]}, "k is .*9"),
        ({"height": 0}, "height is 0"),
        ({"rpy_degrees": [0, 30]}, "rpy_degrees is"),
    ],
)
def test_invalid_camera_error_names_the_key(tmp_path, overrides, expected_message):
    with pytest.raises(InputError, match=f"Camera 1 .*{expected_message}"):
        load_entries(tmp_path, CAMERA_ENTRY | overrides)


def test_missing_key_is_reported(tmp_path):
    with pytest.raises(InputError, match="Camera 2 .*'distortion_model' is missing"):
        load_entries(tmp_path, CAMERA_ENTRY, {"name": "rear"})


def test_duplicate_camera_names_are_rejected(tmp_path):
    with pytest.raises(InputError, match="front, front.*unique"):
        load_entries(tmp_path, CAMERA_ENTRY, CAMERA_ENTRY)


def test_unknown_rig_error_names_the_flag_and_the_examples():
    with use_cli_flags(), pytest.raises(InputError, match=r"--rig \(side\).*front-rear"):
        load_rig("side")


def test_point_on_the_rear_axis_of_a_fisheye_is_out_of_view():
    camera = replace(load_rig("front-pair")[0], position=np.zeros(3), R_head_optical=np.eye(3))
    _, is_in_view = camera.project_points(np.array([[0, 0, 1.0], [0, 0, -1.0]]))
    assert is_in_view.tolist() == [True, False]
