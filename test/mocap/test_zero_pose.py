"""BVH files of one motion with different zero poses."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.bvh_reader import read_bvh
from omniegocap_ros.mocap.loaders import read_source_clips


@pytest.fixture(scope="module")
def reference_path(tmp_path_factory, motion):
    path = tmp_path_factory.mktemp("bvh") / "walk.bvh"
    api.save(motion.select_frames(slice(0, 40)), path)
    return path


def rewrite_bvh(source_path, output_path, rest_euler_by_name, default_euler=(0, 0, 0), world_euler=(0, 0, 0)):
    """Write the same motion with each joint's axes, and the world, rotated by xyz Euler angles in degrees."""
    clip = read_bvh(source_path)
    rest_eulers = [rest_euler_by_name.get(name, default_euler) for name in clip.names]
    R_new_old = Rotation.from_euler("xyz", rest_eulers, degrees=True).as_matrix()
    R_world = Rotation.from_euler("xyz", world_euler, degrees=True).as_matrix()
    rotations = R_world @ clip.rotations @ R_new_old.swapaxes(1, 2)
    lines = source_path.read_text().splitlines()[: -len(rotations)]
    columns = [clip.positions[:, 0] @ R_world.T]
    for joint, name in enumerate(clip.names):
        local_rotations = rotations[:, joint]
        if joint > 0:
            parent = clip.names.index(sk.JOINT_NAMES[sk.PARENTS[sk.JOINT_NAMES.index(name)]])
            local_rotations = rotations[:, parent].swapaxes(1, 2) @ local_rotations
            offset = R_new_old[parent] @ (clip.rest_positions[joint] - clip.rest_positions[parent])
            offset_line = [line.strip() for line in lines].index(f"JOINT {name}") + 2
            lines[offset_line] = "OFFSET {} {} {}".format(*offset)
        columns.append(Rotation.from_matrix(local_rotations).as_euler("YXZ", degrees=True))
    np.savetxt(output_path, np.hstack(columns), header="\n".join(lines), comments="")
    return output_path


@pytest.mark.parametrize(
    ("rest_euler", "world_euler"),
    [((90, 0, 0), (0, 0, 0)), ((0, 0, -90), (0, 0, 0)), ((180, 0, 0), (0, 0, 0)), ((90, 0, 0), (90, 0, 0))],
    ids=["prone", "lateral", "inverted", "z-up-file"],
)
def test_rotated_zero_pose_gives_the_same_motion(tmp_path, reference_path, rest_euler, world_euler):
    (expected,) = read_source_clips(reference_path)
    (actual,) = read_source_clips(rewrite_bvh(reference_path, tmp_path / "walk.bvh", {}, rest_euler, world_euler))
    assert_allclose(actual.joints, expected.joints, atol=1e-6)
    assert_allclose(actual.rotations, expected.rotations, atol=1e-6)


def test_a_pose_is_accepted(tmp_path, reference_path):
    eulers = {f"left_{name}": (0, 0, -45) for name in ("shoulder", "elbow", "wrist")}
    (expected,) = read_source_clips(reference_path)
    (actual,) = read_source_clips(rewrite_bvh(reference_path, tmp_path / "walk.bvh", eulers))
    assert_allclose(actual.rotations, expected.rotations, atol=0.1)


@pytest.mark.parametrize(
    ("eulers", "default_euler", "expected_joint"),
    [
        ({"left_hip": (180, 0, 0)}, (0, 0, 0), "left_knee"),
        ({"right_elbow": (0, 180, 0)}, (0, 0, 0), "right_wrist"),
        ({}, (40, 0, 0), "head"),
        ({}, (0, 40, 0), "left_hip"),
    ],
    ids=["bone-local-leg", "bone-local-arm", "pitched", "yawed"],
)
def test_zero_pose_that_is_not_upright_is_rejected(tmp_path, reference_path, eulers, default_euler, expected_joint):
    with pytest.raises(InputError, match=f"zero pose of .*walk.bvh.* to {expected_joint}"):
        read_source_clips(rewrite_bvh(reference_path, tmp_path / "walk.bvh", eulers, default_euler))
