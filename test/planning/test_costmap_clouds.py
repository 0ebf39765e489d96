"""The clouds and config/nav2.yaml, against the model of Nav2's obstacle layer."""

import numpy as np
import pytest
import yaml
from scipy.spatial.transform import Rotation

from nav2_model import FREE, LETHAL, UNKNOWN, Costmap, load_layer_parameters
from omniegocap_ros.body.capsules import Capsules
from omniegocap_ros.planning.costmap_clouds import CLEARING_HISTORY_S, CLOUD_HEIGHT_M, ClearingRegion, compute_footprint
from omniegocap_ros.planning.occupied_space import OccupiedSpace
from support import ROOT, compute_distance

PARAMETERS = yaml.safe_load((ROOT / "config" / "nav2.yaml").read_text())
LOCAL_LAYER = load_layer_parameters(PARAMETERS, "local_costmap")
GLOBAL_LAYER = load_layer_parameters(PARAMETERS, "global_costmap")
RADIUS_M = 0.9
MAX_OVERMARKING_M = 0.08


def make_space(position, radius=RADIUS_M):
    ends = np.tile([[*position, 0], [*position, 1.5]], (3, 1, 1, 1))
    return OccupiedSpace(Capsules(ends=ends, radius=np.full((3, 1), radius)))


class Simulation:
    """Sends a wearer's clouds to a costmap whose frame is rotated by `yaw` from the target frame."""

    def __init__(self, costmap, yaw=0.0):
        self._costmap = costmap
        self._rotation = Rotation.from_euler("z", yaw)
        self._region = ClearingRegion()
        self._time = 0.0
        self._wearer = np.zeros(3)

    def publish_clouds(self, wearer, robot, is_cleared=False):
        self._time += 0.1
        self._wearer = self._rotation.apply([*wearer, 0])
        footprint = np.zeros((0, 2)) if is_cleared else compute_footprint(make_space(wearer))
        if not is_cleared:
            self._region.add_footprint(footprint, self._time)
        for topic, xy in (("/body/clearing", self._region.compute_outline()), ("/body/obstacles", footprint)):
            points = np.column_stack([xy, np.full(len(xy), CLOUD_HEIGHT_M)]) @ self._rotation.as_matrix().T
            self._costmap.receive_cloud(topic, points, self._wearer, robot)

    def assert_only_footprint_is_marked(self, robot):
        """Update the costmap, and return the number of marked cells."""
        is_marked = self._costmap.update_costs(robot) == LETHAL
        distances = compute_distance(self._costmap.compute_cell_centres(), self._wearer[:2])
        assert is_marked[distances <= RADIUS_M].all()
        assert not is_marked[distances > RADIUS_M + MAX_OVERMARKING_M].any()
        assert self._costmap.warning_count == 0
        return is_marked.sum()


def test_footprint_fills_the_vertical_projection():
    capsule = Capsules(ends=np.array([[[[2, 3, 0], [3, 3, 1.5]]]] * 3), radius=np.full((3, 1), 0.3))
    points = compute_footprint(OccupiedSpace(capsule))
    projected = Capsules(ends=capsule.ends * [1, 1, 0], radius=capsule.radius)
    assert projected.distance(np.column_stack([points, np.zeros(len(points))])).max() < 0.06
    assert len(points) * 0.035**2 == pytest.approx(np.pi * 0.345**2 + 0.69, rel=0.04)


@pytest.mark.parametrize("yaw", [0.0, 0.4, np.pi / 4])
def test_local_costmap_marks_a_wearer_who_crosses_it_and_keeps_no_trail(yaw):
    simulation = Simulation(Costmap(LOCAL_LAYER, size_m=3, is_rolling=True), yaw)
    mark_counts = []
    for step in range(50):
        robot = (0.013 * step, -0.007 * step)
        simulation.publish_clouds(wearer=(-3.5 + 0.16 * step, 0.6), robot=robot)
        if step % 2:
            mark_counts.append(simulation.assert_only_footprint_is_marked(robot))
    assert mark_counts[0] == mark_counts[-1] == 0
    assert max(mark_counts) > 500


@pytest.mark.parametrize("has_sensor_frame", [True, False])
def test_wearer_whose_pelvis_is_outside_the_costmap_is_marked_only_with_the_sensor_frame(has_sensor_frame):
    layer = LOCAL_LAYER if has_sensor_frame else LOCAL_LAYER | {"wearer": LOCAL_LAYER["wearer"] | {"sensor_frame": ""}}
    costmap = Costmap(layer, size_m=3, is_rolling=True)
    Simulation(costmap).publish_clouds(wearer=(2.0, 0), robot=(0, 0))
    assert (costmap.update_costs((0, 0)) == LETHAL).any() == has_sensor_frame


@pytest.mark.parametrize("yaw", [0.4, np.pi / 4])
def test_global_costmap_at_one_hertz_keeps_no_trail_of_a_distant_or_relocated_wearer(yaw):
    simulation = Simulation(Costmap(GLOBAL_LAYER, size_m=24, other_costs=np.full((480, 480), FREE)), yaw)
    robot = (-9, -8)
    for step in range(50):
        wearer = (0.16 * step, 6) if step < 35 else (4, -7)
        simulation.publish_clouds(wearer, robot)
        if step % 10 == 9:
            assert simulation.assert_only_footprint_is_marked(robot) > 500


def test_unknown_space_and_walls_are_preserved_and_clear_removes_the_marks():
    static_costs = np.full((160, 160), FREE)
    static_costs[100] = LETHAL
    static_costs[101:] = UNKNOWN
    costmap = Costmap(GLOBAL_LAYER, size_m=8, other_costs=static_costs)
    simulation = Simulation(costmap)
    simulation.publish_clouds(wearer=(0.5, 0), robot=(-3, 0))
    costs = costmap.update_costs((-3, 0))
    assert costs[90, 80] == LETHAL
    assert np.array_equal(costs[100:], static_costs[100:])
    simulation.publish_clouds(wearer=(0.5, 0), robot=(-3, 0), is_cleared=True)
    assert np.array_equal(costmap.update_costs((-3, 0)), static_costs)


def test_clearing_region_forgets_old_footprints_but_not_across_a_pause():
    region = ClearingRegion()
    region.add_footprint(np.array([[50.0, 0]]), now=0)
    region.add_footprint(np.zeros((1, 2)), now=100)
    assert region.compute_outline().max() > 50
    assert len(region.compute_outline()) < 2000  # two rectangles, not one that spans the jump
    region.add_footprint(np.zeros((1, 2)), now=100 + CLEARING_HISTORY_S / 2)
    assert region.compute_outline().max() > 50
    for delay_s in (1, 2):
        region.add_footprint(np.zeros((1, 2)), now=100 + CLEARING_HISTORY_S + delay_s)
    assert region.compute_outline().max() < 2


@pytest.mark.parametrize(
    ("costmap_name", "stock_plugins"),
    [
        ("local_costmap", ["voxel_layer", "inflation_layer"]),
        ("global_costmap", ["static_layer", "obstacle_layer", "inflation_layer"]),
    ],
)
def test_yaml_adds_one_layer_before_the_inflation_to_the_stock_plugins(costmap_name, stock_plugins):
    parameters = PARAMETERS[costmap_name][costmap_name]["ros__parameters"]
    assert set(parameters) == {"plugins", "wearer_layer"}
    assert parameters["plugins"] == [*stock_plugins[:-1], "wearer_layer", "inflation_layer"]
    assert parameters["wearer_layer"]["plugin"] == "nav2_costmap_2d::ObstacleLayer"
    assert not parameters["wearer_layer"]["footprint_clearing_enabled"]


@pytest.mark.parametrize("ground_height", [-0.2, 0.001, 0.19])
def test_collision_monitor_keeps_the_points_with_its_default_and_the_shipped_heights(ground_height):
    parameters = PARAMETERS["collision_monitor"]["ros__parameters"]
    source = parameters["wearer"]
    assert parameters["observation_sources"] == ["scan", "wearer"]
    assert (source["type"], source["topic"]) == ("pointcloud", "/body/obstacles")
    assert source["min_height"] <= 0.05 <= ground_height + CLOUD_HEIGHT_M <= 0.5 <= source["max_height"]


def test_global_layer_with_the_method_for_humble_marks_the_wearer_and_keeps_walls():
    static_costs = np.full((160, 160), FREE)
    static_costs[100] = LETHAL
    costmap = Costmap(GLOBAL_LAYER | {"combination_method": 1}, size_m=8, other_costs=static_costs)
    Simulation(costmap).publish_clouds(wearer=(0.5, 0), robot=(-3, 0))
    costs = costmap.update_costs((-3, 0))
    assert costs[90, 80] == LETHAL
    assert (costs[100] == LETHAL).all()
