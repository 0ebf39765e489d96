"""A model of Nav2's costmap with one ObstacleLayer, written from the behaviour of its Humble to Lyrical branches.

It has the parameters' defaults, the latest-only observation buffers, the height and range filters, the rule that an
observation's origin must be in the costmap, Bresenham ray tracing, the rolling window, and the combination methods.
"""

from typing import NamedTuple

import numpy as np

FREE = 0
LETHAL = 254
UNKNOWN = 255
RESOLUTION_M = 0.05
SOURCE_DEFAULTS = {
    "sensor_frame": "",
    "marking": True,
    "clearing": False,
    "min_obstacle_height": 0.0,
    "max_obstacle_height": 0.0,
    "obstacle_max_range": 2.5,
    "raytrace_max_range": 3.0,
}
LAYER_DEFAULTS = {"combination_method": 1, "min_obstacle_height": 0.0, "max_obstacle_height": 2.0}


class Observation(NamedTuple):
    origin: np.ndarray
    points: np.ndarray


class Costmap:
    """A square costmap. `other_costs` is the result of the preceding layers."""

    def __init__(self, layer_parameters, size_m, is_rolling=False, other_costs=None):
        self._layer = LAYER_DEFAULTS | layer_parameters
        self._sources = [SOURCE_DEFAULTS | self._layer[name] for name in self._layer["observation_sources"].split()]
        self._observations = {}
        self._is_rolling = is_rolling
        self._size = round(size_m / RESOLUTION_M)
        self._origin = np.full(2, -size_m / 2)
        self._default_cost = FREE if other_costs is None else UNKNOWN  # track_unknown_space
        self._grid = np.full((self._size, self._size), self._default_cost)
        self._other_costs = self._grid.copy() if other_costs is None else other_costs
        self.warning_count = 0

    def receive_cloud(self, topic, points, cloud_origin, robot_position):
        """Buffer `points` (N, 3). All arguments are in the costmap's frame."""
        for source in self._sources:
            if source["topic"] == topic:
                origin = {"": cloud_origin, "base_link": robot_position}[source["sensor_frame"]]
                self._observations[topic] = Observation(np.array(origin[:2], float), filter_heights(points, source))

    def update_costs(self, robot_position):
        """Clear, then mark, and return the combined costs."""
        if self._is_rolling:
            self._move_window(np.array(robot_position[:2]) - self._size * RESOLUTION_M / 2)
        for role, apply_observation in (("clearing", self._clear_rays), ("marking", self._mark_points)):
            for source in self._sources:
                if source[role] and source["topic"] in self._observations:
                    apply_observation(source, self._observations[source["topic"]])
        is_higher = (self._other_costs != UNKNOWN) & (self._grid > self._other_costs)
        is_written = {1: is_higher | (self._other_costs == UNKNOWN), 2: is_higher}[self._layer["combination_method"]]
        return np.where(is_written & (self._grid != UNKNOWN), self._grid, self._other_costs)

    def compute_cell_centres(self):
        """Return the position (size, size, 2) of each cell."""
        return self._origin + RESOLUTION_M * (np.stack(np.indices(self._grid.shape), -1) + 0.5)

    def _move_window(self, origin):
        shift = ((origin - self._origin) / RESOLUTION_M).astype(int)
        previous_cells = np.stack(np.indices(self._grid.shape), -1) + shift
        is_kept = self._contains_cells(previous_cells)
        grid = np.full_like(self._grid, self._default_cost)
        grid[is_kept] = self._grid[tuple(previous_cells[is_kept].T)]
        self._grid = grid
        self._origin = self._origin + shift * RESOLUTION_M

    def _find_cells(self, points):
        return np.floor((points[..., :2] - self._origin) / RESOLUTION_M).astype(int)

    def _contains_cells(self, cells):
        return ((cells >= 0) & (cells < self._size)).all(-1)

    def _mark_points(self, source, observation):
        if not self._contains_cells(self._find_cells(observation.origin)):
            return
        points = filter_heights(observation.points, self._layer)
        cells = self._find_cells(points)
        is_in_range = np.linalg.norm(points[:, :2] - observation.origin, axis=1) <= source["obstacle_max_range"]
        self._grid[tuple(cells[is_in_range & self._contains_cells(cells)].T)] = LETHAL

    def _clear_rays(self, source, observation):
        start = self._find_cells(observation.origin)
        if not self._contains_cells(start):
            self.warning_count += 1
            return
        ends = self._find_cells(self._clip_rays(observation))
        deltas = np.unique(ends[self._contains_cells(ends)], axis=0) - start
        major_lengths = np.abs(deltas).max(1)
        max_length = np.ceil(source["raytrace_max_range"] / RESOLUTION_M)
        step_counts = (major_lengths * np.minimum(1, max_length / np.hypot(*deltas.T).clip(1))).astype(int)
        for step in range(step_counts.max(initial=-1) + 1):
            is_active = step <= step_counts
            lengths = major_lengths[is_active, None].clip(1)
            offsets = (lengths // 2 + step * np.abs(deltas[is_active])) // lengths
            self._grid[tuple((start + np.sign(deltas[is_active]) * offsets).T)] = FREE

    def _clip_rays(self, observation):
        """Shorten each ray at the lower, and then at the upper edges, as the layer does."""
        ends = observation.points[:, :2].copy()
        directions = ends - observation.origin
        upper_edges = self._origin + self._size * RESOLUTION_M
        for edges, compare, inset in ((self._origin, np.less, 0), (upper_edges, np.greater, 0.001)):
            for axis, edge in enumerate(edges):
                is_beyond = compare(ends[:, axis], edge)
                fractions = (edge - observation.origin[axis]) / directions[is_beyond, axis]
                ends[is_beyond] = observation.origin + fractions[:, None] * directions[is_beyond]
                ends[is_beyond, axis] = edge - inset
        return ends


def filter_heights(points, parameters):
    heights = points[:, 2]
    return points[(heights >= parameters["min_obstacle_height"]) & (heights <= parameters["max_obstacle_height"])]


def load_layer_parameters(parameters, costmap_name):
    return parameters[costmap_name][costmap_name]["ros__parameters"]["wearer_layer"]
