import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.capsules import Capsules
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.space_markers import encode_space_markers
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.occupied_space import OccupiedSpace
from omniegocap_ros.planning.solids import SOLID_SHAPES, Shape, convert_to_solids

MIN_Z = 0.5
POINTS = np.random.default_rng(0).uniform([-1, -1, 0], [1, 1, 2], (40_000, 3))
ENDS_BY_CASE = {
    "above": [[0.4, 0.1, 1.5], [-0.3, 0.2, 0.9]],
    "tilted": [[0.5, 0.3, 1.3], [-0.4, -0.2, 0.55]],
    "vertical": [[0, 0, 0.6], [0, 0, 1.4]],
    "horizontal": [[-0.4, 0.3, 0.6], [0.4, -0.3, 0.6]],
    "sphere": [[0, 0, 1.0], [0, 0, 1.0]],
    "below": [[0, 0, 0.1], [0.3, 0, 0.1]],
}


def is_in_solid(shape, pose, size):
    local_points = Rotation.from_quat(pose[3:]).inv().apply(POINTS - pose[:3]) / (np.array(size) / 2)
    round_axis_count = {Shape.BOX: 0, Shape.CYLINDER: 2, Shape.SPHERE: 3}[shape]
    return (np.abs(local_points) <= 1).all(1) & (np.linalg.norm(local_points[:, :round_axis_count], axis=1) <= 1)


def assert_solids_bound_clipped_capsule(solids, capsule):
    is_covered = np.zeros(len(POINTS), bool)
    for solid in solids:
        is_covered |= is_in_solid(*solid)
    is_above = POINTS[:, 2] >= MIN_Z
    is_expected = (capsule.distance(POINTS) < 0) & is_above
    assert is_covered[is_expected].all()
    assert not is_covered[~is_above].any()
    assert is_covered.sum() <= 1.35 * is_expected.sum()


@pytest.mark.parametrize("case", ENDS_BY_CASE)
def test_solids_contain_the_capsule_above_the_ground_and_nothing_below(case):
    capsule = Capsules(ends=np.array([ENDS_BY_CASE[case]], float), radius=np.array([0.3]))
    poses, sizes, is_used = (array[0] for array in convert_to_solids(capsule, MIN_Z))
    solids = [(SOLID_SHAPES[index], poses[index], sizes[index]) for index in np.flatnonzero(is_used)]
    assert_solids_bound_clipped_capsule(solids, capsule)


def test_solids_are_finite_without_a_ground():
    solids = convert_to_solids(Capsules(ends=np.array([ENDS_BY_CASE["below"]]), radius=np.array([0.3])), -np.inf)
    assert solids.is_used.sum() == 3
    assert np.isfinite(solids.poses).all() and np.isfinite(solids.sizes).all()


@pytest.mark.parametrize(("namespace", "case"), [("now", "tilted"), ("forecast", "above")])
def test_markers_draw_the_space_in_the_wearers_world(namespace, case):
    alignment = RobotAlignment.from_pose([10, 0, 2, 0, 0, np.sin(0.4), np.cos(0.4)])
    world_ends = np.array([[ENDS_BY_CASE[name]] for name in ("tilted", "vertical", "above")])
    capsules = Capsules(ends=alignment.transform_points(world_ends), radius=np.full((3, 1), 0.3))
    space = OccupiedSpace(capsules, min_z=MIN_Z + 2, part_names=("head",))
    payload = encode_space_markers(ros.make_header(7.5, "odom"), space, alignment)
    solids = []
    for marker in ros.deserialize_message(payload, ros.MARKER_ARRAY).markers:
        if marker.ns == namespace and marker.scale.y > 0.01:
            shape = {marker.CUBE: Shape.BOX, marker.CYLINDER: Shape.CYLINDER, marker.SPHERE: Shape.SPHERE}[marker.type]
            position, orientation, size = ros.to_coordinates(
                [marker.pose.position, marker.pose.orientation, marker.scale]
            )
            solids.append((shape, np.r_[position, orientation, marker.pose.orientation.w], size))
    assert_solids_bound_clipped_capsule(solids, Capsules(ends=np.array([ENDS_BY_CASE[case]]), radius=np.array([0.3])))
