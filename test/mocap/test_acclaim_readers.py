"""The ASF and AMC readers, and preparation of their files."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.rotations import from_6d
from omniegocap_ros.mocap.amc_reader import read_amc
from omniegocap_ros.mocap.corpus import read_corpus
from omniegocap_ros.mocap.loaders import read_source_clips
from omniegocap_ros.mocap.prepare import prepare_corpus

# Each is a name, a parent, a direction, a length, the axis angles and the channels. x is left and y is up.
TRUNK_BONES = [
    ("lowerback", "root", (0, 1, 0), 2, "0 0 0", "rx ry rz"),
    ("upperback", "lowerback", (0, 1, 0), 2, "0 0 0", "rx ry rz"),
    ("thorax", "upperback", (0, 1, 0), 2, "0 0 0", "rx ry rz"),
    ("lowerneck", "thorax", (0, 1, 0), 1.5, "0 0 0", "rx ry rz"),
    ("upperneck", "lowerneck", (0, 1, 0), 1.5, "0 0 0", "rx ry rz"),
    ("head", "upperneck", (0, 1, 0), 1.5, "0 0 0", "rx ry rz"),
]


def make_limb_bones(side, sign):
    hand_axis = f"0 {90 * sign} {90 * sign}"
    return [
        (f"{side}hipjoint", "root", (0.6 * sign, -0.8, 0), 2.5, "0 0 0", ""),
        (f"{side}femur", f"{side}hipjoint", (0, -1, 0), 7, "0 0 0", "rx ry rz"),
        (f"{side}tibia", f"{side}femur", (0, -1, 0), 7, "0 0 0", "rx"),
        (f"{side}foot", f"{side}tibia", (0, -0.28, 0.96), 2.5, "0 0 0", "rx rz"),
        (f"{side}toes", f"{side}foot", (0, 0, 1), 1, "0 0 0", "rx"),
        (f"{side}clavicle", "thorax", (sign, 0, 0), 3, "0 0 0", "ry rz"),
        (f"{side}humerus", f"{side}clavicle", (sign, 0, 0), 5, "0 0 0", "rx ry rz"),
        (f"{side}radius", f"{side}humerus", (sign, 0, 0), 3, f"0 0 {-90 * sign}", "rx"),
        (f"{side}wrist", f"{side}radius", (sign, 0, 0), 1.5, hand_axis, "ry"),
        (f"{side}hand", f"{side}wrist", (sign, 0, 0), 1, hand_axis, "rx rz"),
    ]


BONES = TRUNK_BONES + make_limb_bones("l", 1) + make_limb_bones("r", -1)
LEG_POSE = {"lfemur": (-1, 0, 0), "rfemur": (-1, 0, 0), "lfoot": (1, 0), "rfoot": (1, 0)}


def format_asf():
    lines = [":version 1.10", ":units", "length 0.45", "angle deg", ":root", "order TX TY TZ RX RY RZ", "axis XYZ"]
    lines += ["position 0 0 0", "orientation 0 0 0", ":bonedata"]
    for name, _, direction, length, axis, channels in BONES:
        lines += ["begin", f"name {name}", "direction {} {} {}".format(*direction), f"length {length}"]
        lines += [f"axis {axis} XYZ", f"dof {channels}", "limits (-90 90)", "(-inf inf)", "end"]
    lines += [":hierarchy", "begin", *(f"{parent} {name}" for name, parent, *_ in BONES), "end"]
    return "\n".join(lines) + "\n"


def format_amc(poses):
    """Return one frame for each dictionary of values by bone name. Other bones are zero."""
    zero_pose = {name: [0] * len(channels.split()) for name, *_, channels in BONES if channels}
    lines = [":FULLY-SPECIFIED", ":DEGREES"]
    for frame_number, pose in enumerate(poses, 1):
        lines.append(str(frame_number))
        values_by_name = {"root": (0, 17, 0, 0, 0, 0)} | zero_pose | pose
        lines += [" ".join([name, *map(str, values)]) for name, values in values_by_name.items()]
    return "\n".join(lines) + "\n"


def write_clip(directory, poses, name="7_01"):
    (directory / "7.asf").write_text(format_asf())
    (directory / f"{name}.amc").write_text(format_amc(poses))
    return directory / f"{name}.amc"


@pytest.mark.parametrize(
    ("pose", "bone_name", "expected_position"),
    [
        ({}, "lhand", (12.5, 23, 0)),
        ({"lradius": [90]}, "lhand", (8, 23, 4.5)),
        ({"lfemur": (-90, 90, 0)}, "ltibia", (8.5, 15, 0)),
        ({"lfemur": (-90, 0, 0), "ltibia": [90]}, "lfoot", (1.5, 8, 7)),
        ({"root": (1, 2, 3, 90, 90, 0)}, "head", (10, 2, 3)),
    ],
    ids=["zero-pose", "bone-axes", "rotation-order", "chain", "root"],
)
def test_forward_kinematics_matches_analytic_positions(tmp_path, pose, bone_name, expected_position):
    clip = read_amc(write_clip(tmp_path, [pose]))
    assert_allclose(clip.positions[0, clip.names.index(bone_name)], expected_position, atol=1e-9)


def test_radians_header_overrides_the_skeleton(tmp_path):
    path = write_clip(tmp_path, [{"lradius": [90]}])
    expected = read_amc(path)
    path.write_text(format_amc([{"lradius": [np.pi / 2]}]).replace(":DEGREES", ":RADIANS"))
    assert_allclose(read_amc(path).positions, expected.positions, atol=1e-9)


def test_crlf_comments_and_upper_case_are_accepted(tmp_path):
    path = write_clip(tmp_path, [LEG_POSE] * 2)
    expected = read_amc(path)
    for file in (path, tmp_path / "7.asf"):
        text = "#!OML:ASF C:\\Bj\xf6rn\n" + file.read_text().upper().replace("\n", " # comment\r\n\r\n")
        file.write_bytes(text.encode("cp1252"))
    (tmp_path / "7.asf").rename(tmp_path / "7.ASF")
    assert np.array_equal(read_amc(path).positions, expected.positions)


def test_only_leading_frames_with_zeroed_legs_are_dropped(tmp_path):
    poses = [{}, LEG_POSE | {"rfoot": (0, 0)}, LEG_POSE, {}, LEG_POSE]
    assert len(read_amc(write_clip(tmp_path, poses)).positions) == 3


def test_skeleton_of_another_subject_is_not_used(tmp_path):
    with pytest.raises(InputError, match="70_01.amc.*70.asf"):
        read_amc(write_clip(tmp_path, [{}], name="70_01"))


@pytest.mark.parametrize(
    ("file_name", "old", "new", "expected_message"),
    [
        ("7_01.amc", "rhand 3 4\n", "", "frame 2 is truncated.*rhand"),
        ("7_01.amc", "rhand 3 4\n", "rhand 3", "1 values for rhand.*2"),
        ("7_01.amc", "rhand 3 4", "tail 3 4", "unknown bone 'tail'"),
        ("7_01.amc", "rhand 3 4", "rhand 3 nan", "rhand has non-finite"),
        ("7_01.amc", "rhand 3 4", "rhand 3 4,5", "'4,5'"),
        ("7_01.amc", "\n2\n", "\n5\n", "frame 5.*frame 2"),
        ("7_01.amc", "\n2\n", "\n", "frame number is missing"),
        ("7.asf", ":hierarchy", "", ":hierarchy section is missing"),
        ("7.asf", "rwrist rhand", "rwrist tail", "'tail'"),
        ("7.asf", "rwrist rhand", "", "connect rhand"),
        ("7.asf", "length 7\n", "length\n", "length of lfemur"),
        ("7.asf", "axis XYZ", "axis XYX", "axis order of root"),
        ("7.asf", "dof ry rz", "dof ry l", "channels of lclavicle"),
        ("7.asf", "angle deg", "angle turns", "'turns'"),
    ],
)
def test_malformed_file_error_names_the_file_and_the_cause(tmp_path, file_name, old, new, expected_message):
    path = write_clip(tmp_path, [{}, {"rhand": (3, 4)}])
    (tmp_path / file_name).write_text((tmp_path / file_name).read_text().replace(old, new))
    with pytest.raises(InputError, match=f"{file_name} is not a valid.*{expected_message}"):
        read_amc(path)


def test_file_without_frames_is_rejected(tmp_path):
    with pytest.raises(InputError, match="no frames"):
        read_amc(write_clip(tmp_path, []))


def test_source_clip_is_in_metres_on_ros_axes(tmp_path):
    (clip,) = read_source_clips(write_clip(tmp_path, [{}] * 40), amc_fps=30)
    assert_allclose(clip.joints[0, sk.WRISTS[0]], np.array([0, 12.5, 23]) * 0.0254 / 0.45, atol=1e-6)


def test_index_sets_the_frame_rate_and_excludes_duplicates(tmp_path):
    paths = [write_clip(tmp_path, [LEG_POSE] * 160, name) for name in ("7_01", "7_02", "7_03")]
    (tmp_path / "index.csv").write_text("clip,split,fps,duplicate_of\n7_01,train,60,\n7_02,train,,\n7_03,train,60,7_01")
    report = "\n".join(prepare_corpus(paths, tmp_path / "corpus.npz", tmp_path / "index.csv"))
    corpus = read_corpus(tmp_path / "corpus.npz", "train")
    assert dict(zip(corpus.names, corpus.lengths, strict=True)) == {"7_01": 80, "7_02": 40}
    assert "120 fps for 1 AMC" in report
    assert "duplicate_of: 7_03" in report


def test_amc_file_supersedes_its_bvh_conversion(tmp_path, motion):
    write_clip(tmp_path, [LEG_POSE] * 160)
    for name in ("7_01.bvh", "7_02.bvh"):
        api.save(motion.select_frames(slice(0, 61)), tmp_path / name)
    prepare_corpus([tmp_path], tmp_path / "corpus.npz")
    corpus = read_corpus(tmp_path / "corpus.npz", "train")
    assert list(zip(corpus.names, corpus.lengths, strict=True)) == [("7_01", 40), ("7_02", 60)]


def test_subject_wrist_offset_is_removed_and_twist_and_relative_flexion_are_kept(tmp_path):
    pose = LEG_POSE | {"lwrist": [50], "lhand": (-20, 30), "rhand": (-15, -25)}
    paths = [
        write_clip(tmp_path, [pose] * 320, "7_01"),
        write_clip(tmp_path, [pose | {"rhand": (25, -25)}] * 160, "7_02"),
    ]
    prepare_corpus(paths, tmp_path / "corpus.npz")
    corpus = read_corpus(tmp_path / "corpus.npz", "train")
    wrists = sk.to_local(from_6d(corpus.poses[corpus.starts]).numpy())[:, sk.WRISTS]
    angles_deg = np.degrees(np.arccos(((np.trace(wrists, axis1=2, axis2=3) - 1) / 2).clip(-1, 1)))
    assert_allclose(angles_deg, [[50, 0], [50, 40]], atol=2)
