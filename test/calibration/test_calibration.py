"""Floor detection and calibration."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.calibration.calibrator import Calibrator
from omniegocap_ros.calibration.floor import find_floor
from omniegocap_ros.calibration.point_buffer import MAX_POINT_COUNT
from omniegocap_ros.calibration.stance_detection import compute_standing_head_height
from omniegocap_ros.simulation.synthetic_recording import (
    FLOOR_Z_M,
    HEAD_HEIGHT_M,
    make_room_points,
    make_synthetic_recording,
)
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.devices import list_preset_names, load_device_preset
from omniegocap_ros.tracking.events import Channel, PointCloud, Role
from omniegocap_ros.tracking.sample_router import SampleRouter
from support import ROOT, compute_distance, get_shared_path, make_sample_arrays, reconstruct_arrays, transform_samples

WEARER_HEIGHT_M = float(
    np.interp(HEAD_HEIGHT_M, [compute_standing_head_height(1.5), compute_standing_head_height(1.9)], [1.5, 1.9])
)


@pytest.mark.parametrize("seed", range(3))
def test_floor_is_detected_among_tables_walls_and_ceilings(seed):
    assert find_floor(make_room_points(seed), make_sample_arrays()["head"][:, 1:4], seed=seed) == pytest.approx(
        FLOOR_Z_M, abs=0.01
    )


def test_table_is_rejected_when_the_floor_has_no_points():
    points = make_room_points()
    assert find_floor(points[points[:, 2] > FLOOR_Z_M + 0.1], make_sample_arrays()["head"][:, 1:4]) is None


def test_aria_floor_is_independent_of_the_seed():
    recording = api.read_source(get_shared_path("recordings/aria-mps"), api.Settings())
    for seed in range(5):
        floor = find_floor(recording.get_clouds()[0].points, recording.get_samples(Role.HEAD)[:, 1:4], seed=seed)
        assert floor == pytest.approx(-1.49, abs=0.03)


@pytest.mark.parametrize("live", [False, True])
def test_ground_is_estimated_from_the_feet_without_floor_height_or_cloud(live):
    samples = transform_samples(make_sample_arrays(6), Rotation.identity(), [0, 0, 250])
    motion = reconstruct_arrays(samples, floor=None, live=live)
    assert motion.ground[-60:] == pytest.approx(250 + FLOOR_Z_M, abs=0.15)
    assert motion.joints[-60:, :, 2].min(1) == pytest.approx(motion.ground[-60:], abs=0.07)
    assert motion.floor == motion.ground[-1]
    assert "(estimated from the feet)" in str(motion.summary)


@pytest.mark.parametrize("live", [False, True])
def test_floor_is_estimated_from_height_and_stance(live):
    assert reconstruct_arrays(
        make_sample_arrays(3), floor=None, height=WEARER_HEIGHT_M, live=live
    ).floor == pytest.approx(FLOOR_Z_M, abs=0.015)


def make_device_samples(device, tilt=0.0, world=None, scale=1.0):
    """Return the synthetic recording in the conventions of `device`, with the mount pitched by `tilt` radians."""
    axes = device.world_axes if world is None else world.as_matrix() @ device.world_axes
    head = Rotation.from_rotvec([0, tilt, 0]).as_matrix() @ device.head_axes.T, device.head_offset
    hands = [(device.cue_axes[side].T, device.cue_offsets[side]) for side in range(2)]
    samples = {"points": scale * make_room_points() @ axes.T}
    for (name, rows), (mount, offset) in zip(make_sample_arrays().items(), [head, *hands], strict=True):
        rotations = Rotation.from_quat(rows[:, 4:]).as_matrix()
        positions = scale * (rows[:, 1:4] - rotations @ offset) @ axes.T
        samples[name] = np.c_[rows[:, 0], positions, Rotation.from_matrix(axes @ rotations @ mount).as_quat()]
    return samples


@pytest.mark.parametrize("name", list_preset_names())
def test_calibration_recovers_gravity_scale_and_tilt_for_each_preset(motion, name):
    device = load_device_preset(name)
    world = None if device.gravity else Rotation.from_rotvec([0.3, 0.1, -0.2])
    samples = make_device_samples(device, 0.4 if device.level_head else 0.0, world, 1.0 if device.metric else 0.23)
    result = reconstruct_arrays(samples, device=name, floor=None, height=None if device.metric else WEARER_HEIGHT_M)
    assert np.abs((result.head_position[:, 2] - result.floor) - (motion.head_position[:, 2] - FLOOR_Z_M)).max() < 0.03
    actual, expected = (
        np.einsum("tja,tab->tjb", body.joints - body.joints[:, :1], body.rotations[:, 0]) for body in (result, motion)
    )
    assert compute_distance(actual, expected).mean() < 0.035
    assert (result.observed == motion.observed).mean() > 0.99


def test_openxr_axes_match_the_specification():
    time = np.arange(60) / 30
    head = np.c_[time, 0 * time, 1.65 + 0 * time, -0.01 * time, np.tile([0, 0, 0, 1], (60, 1))]
    left = np.c_[time, head[:, 1:4] + [-0.3, -0.4, -0.3]]
    result = reconstruct_arrays({"head": head, "left_wrist": left}, device="openxr", floor=0)
    assert np.allclose(result.joints[0, sk.WRISTS[0]], [0.3, 0.3, 1.25], atol=0.03)
    assert result.rotations[0, sk.PELVIS, 0, 0] > 0.8


def test_cloud_buffer_is_bounded():
    router = SampleRouter(api.Settings())
    calibrator = Calibrator(api.Settings(), router)
    for stamp, *pose in make_synthetic_recording(1).get_samples(Role.HEAD).tolist():
        router.add_pose(Channel(Role.HEAD, "odom"), stamp, pose)
        calibrator.add_cloud(PointCloud(stamp, "odom", np.ones((50_000, 3))))
    assert 0 < sum(map(len, calibrator._points._point_blocks)) <= MAX_POINT_COUNT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("head: {foward: +x}", "unknown key 'foward'"),
        ("head: {forward: +z}", "perpendicular"),
        ("head: {offset: [0, 0, 15]}", "in metres"),
        ("world: {gravity: maybe}", "true or false"),
        ("", "key: value"),
    ],
)
def test_invalid_preset_error_names_the_cause(tmp_path, text, cause):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(api.InputError, match=cause):
        load_device_preset(str(tmp_path / "mine.yaml"))


def test_y_up_input_without_a_floor_names_a_preset():
    samples = make_device_samples(load_device_preset("unity"))["head"][:300] + [0, 0, 1.6, *[0] * 5]
    with pytest.raises(api.InputError, match="fits .*device unity"):
        reconstruct_arrays({"head": samples}, floor=None)
    with pytest.raises(api.InputError, match="fits .*device unity"):
        reconstruct_arrays({"head": samples}, floor=None, live=True)
    # In a stream, calibration precedes the evidence, so the radii cover the other up axis.
    live = api.Live()
    motions = [motion for sample in samples for motion in live.head(sample[0], sample[1:])]
    assert "device unity" in live.warning + live.status
    assert min(motion.radius95[:, 7:9].min() for motion in motions) > 1.5


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("duration_s", "settings", "code"),
    [
        (0.5, {"height": 1.7}, StatusCode.STANCE_REQUIRED),
        (0.5, {"device": "zed"}, StatusCode.STANCE_REQUIRED),
        (1.4, {"device": "optical"}, StatusCode.FLOOR_UNKNOWN),
        (0.5, {"calibration": str(ROOT / "test/stored/v1/calibration.yaml")}, StatusCode.CALIBRATION_MISMATCH),
    ],
)
def test_incomplete_calibration_has_a_status_code(duration_s, settings, code, live):
    with pytest.raises(api.InputError) as error:
        reconstruct_arrays(make_sample_arrays(duration_s), floor=None, live=live, **settings)
    assert error.value.code is code
