from dataclasses import replace

import numpy as np
import pytest
from message_support import get_xyz, round_trip_message

from omniegocap_ros.errors import InputError
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import (
    PoseDecoder,
    decode_cues,
    decode_detections,
    decode_point_cloud,
    decode_transforms,
    encode_cues,
    encode_keypoints,
    encode_point_cloud,
    encode_pose,
)
from omniegocap_ros.tracking.events import Channel, Detections, FusedCues, PointCloud, Role

POSE = (1.0, 2.0, 3.0, 0.1, 0.2, 0.4, 0.8)
HEATMAP_HEIGHT = 24
HEATMAP_WIDTH = 32
PEAK_COLUMNS_AND_ROWS = np.array([[8, 6], [20, 9], [12, 17], [25, 14]])
PEAK_VALUES = np.array([0.9, 0.8, 0.7, 0.6])


@pytest.fixture(scope="module")
def camera():
    return load_rig("front")[0]


def assert_fields_match(actual, expected):
    for name in expected._fields:
        assert np.array_equal(getattr(actual, name), getattr(expected, name)), name


def pad_rows(rows):
    """Return the bytes (row count, step) of an array, with 8 bytes of padding after each row."""
    return np.pad(rows.reshape(len(rows), -1).view(np.uint8), [(0, 0), (0, 8)], constant_values=255)


def make_heatmap_image(byte_order="<"):
    rows, columns = np.mgrid[:HEATMAP_HEIGHT, :HEATMAP_WIDTH]
    cell_offsets = np.stack([columns, rows], axis=-1)[:, :, None] - PEAK_COLUMNS_AND_ROWS
    heatmaps = PEAK_VALUES * np.exp(-(cell_offsets**2).sum(-1) / (2 * 1.5**2))
    data = pad_rows(np.ascontiguousarray(heatmaps, byte_order + "f4"))
    return ros.get_message_classes().Image(
        header=ros.make_header(2.5, "camera"),
        height=HEATMAP_HEIGHT,
        width=HEATMAP_WIDTH,
        encoding="32FC4",
        is_bigendian=int(byte_order == ">"),
        step=data.shape[1],
        data=data.ravel(),
    )


@pytest.mark.parametrize("little_endian", [True, False])
@pytest.mark.parametrize(
    ("role", "message_type", "child_frame_id"),
    [
        (Role.HEAD, ros.ODOMETRY, "headset"),
        (Role.LEFT_WRIST, ros.POSE_STAMPED, ""),
        (Role.RIGHT_ANKLE, ros.POINT_STAMPED, ""),
    ],
)
def test_pose_round_trip_across_a_frame_id_change(role, message_type, child_frame_id, little_endian):
    decode_pose = PoseDecoder(role, message_type)
    for index, frame_id in enumerate(["odom", "odom", "longer_frame_id", "longer_frame_id"]):
        channel = Channel(role, frame_id, child_frame_id)
        stamp = index + 0.25
        pose = (float(index), *POSE[1:])
        message = encode_pose(channel, stamp, pose, message_type)
        payload = bytes(ros.load_typestore().serialize_cdr(message, message_type, little_endian=little_endian))
        expected_pose = (*pose[:3], 0, 0, 0, 0) if message_type == ros.POINT_STAMPED else pose
        assert decode_pose(payload) == (channel, stamp, expected_pose)


def test_transform_round_trip_strips_leading_slashes():
    message = round_trip_message(encode_pose(Channel(Role.TF, "/map", "/odom"), 4.5, POSE, ros.TF_MESSAGE))
    assert message.transforms[0].transform.rotation.w == POSE[6]
    assert list(decode_transforms(message, Role.TF)) == [(Channel(Role.TF, "map", "odom"), 4.5, list(POSE))]


@pytest.mark.parametrize("point_count", [0, 5])
def test_point_cloud_round_trip(point_count):
    expected = PointCloud(stamp=1.5, frame_id="map", points=np.arange(3.0 * point_count).reshape(-1, 3))
    assert_fields_match(decode_point_cloud(round_trip_message(encode_point_cloud(expected))), expected)


@pytest.mark.parametrize("byte_order", "<>")
def test_organized_cloud_with_padding_and_reordered_fields_is_decoded(byte_order):
    types = ros.get_message_classes()
    expected_points = np.arange(18.0).reshape(2, 3, 3)
    expected_points[0, 0, 0] = np.nan
    points = np.zeros((2, 3), [("z", byte_order + "f8"), ("x", byte_order + "f4"), ("y", byte_order + "i2")])
    for index, axis in enumerate("xyz"):
        points[axis] = expected_points[..., index]
    datatypes = {"z": types.PointField.FLOAT64, "x": types.PointField.FLOAT32, "y": types.PointField.INT16}
    data = pad_rows(points)
    message = types.PointCloud2(
        header=ros.make_header(1, "map"),
        height=2,
        width=3,
        fields=[
            types.PointField(name=axis, offset=points.dtype.fields[axis][1], datatype=datatype, count=1)
            for axis, datatype in datatypes.items()
        ],
        is_bigendian=byte_order == ">",
        point_step=points.itemsize,
        row_step=data.shape[1],
        data=data.ravel(),
        is_dense=False,
    )
    assert np.array_equal(decode_point_cloud(round_trip_message(message)).points, expected_points.reshape(-1, 3)[1:])


def test_cloud_with_a_missing_field_or_truncated_data_is_rejected():
    message = encode_point_cloud(PointCloud(stamp=1, frame_id="map", points=np.ones((5, 3))))
    for invalid_message in (replace(message, fields=message.fields[:2]), replace(message, data=message.data[:-4])):
        with pytest.raises(InputError, match="x, y and z"):
            decode_point_cloud(invalid_message)


def test_keypoints_round_trip(camera):
    expected = Detections(
        camera=camera.name,
        stamp=2.5,
        pixels=np.arange(10.0, 18.0).reshape(4, 2),
        confidence=np.array([0, 0.25, 0.5, 1]),
        deviation=np.array([2.0, 3, 4, 5]),
    )
    message = round_trip_message(encode_keypoints(expected))
    assert message.x.tolist() == [10, 12, 14, 16]
    assert message.deviation.tolist() == [2, 3, 4, 5]
    assert_fields_match(decode_detections(camera, message), expected)


@pytest.mark.parametrize("byte_order", "<>")
def test_heatmap_peaks_are_decoded_in_camera_pixels(camera, byte_order):
    detections = decode_detections(camera, round_trip_message(make_heatmap_image(byte_order)))
    cell_size = camera.image_size / [HEATMAP_WIDTH, HEATMAP_HEIGHT]
    assert detections.stamp == 2.5
    assert np.allclose(detections.pixels, (PEAK_COLUMNS_AND_ROWS + 0.5) * cell_size - 0.5, atol=0.01)
    assert np.allclose(detections.confidence, PEAK_VALUES)


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [({"encoding": "rgb8"}, "'rgb8'.*32FC4"), ({"step": 16}, "step 16"), ({"height": 25}, "height 25")],
)
def test_invalid_heatmap_image_is_rejected(camera, overrides, expected_message):
    with pytest.raises(InputError, match=expected_message):
        decode_detections(camera, replace(make_heatmap_image(), **overrides))


def test_cues_round_trip():
    expected = FusedCues(
        stamp=2.5,
        seen=np.array([True, False, True, True]),
        position=np.arange(12.0).reshape(4, 3),
        spread=np.array([0.125, 0.25, 0.5, 1]),
        ray=-np.arange(12.0).reshape(4, 3),
    )
    message = round_trip_message(encode_cues(expected, "head"))
    assert get_xyz(message.position[1]) == [3, 4, 5]
    assert_fields_match(decode_cues(message), expected)
