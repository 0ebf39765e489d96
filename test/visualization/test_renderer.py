from dataclasses import replace

import numpy as np

from omniegocap_ros.visualization.rasterizer import draw_triangles
from omniegocap_ros.visualization.renderer import FigureRenderer


def render_first_frame(motion):
    return np.array(FigureRenderer(motion.select_frames(slice(1))).render_frame(0), int)


def count_seen_pixels(motion):
    image = render_first_frame(motion)
    return (image[..., 0] > image[..., 2] + 60).sum()


def test_seen_cues_change_the_color_of_their_parts(motion):
    unseen = replace(motion, observed=np.zeros_like(motion.observed))
    seen = replace(motion, observed=np.ones_like(motion.observed))
    assert count_seen_pixels(seen) > count_seen_pixels(unseen) + 1000


def test_image_is_unchanged_on_higher_ground_far_from_the_origin(motion):
    moved = replace(motion, joints=motion.joints + [4e5, 4e5, 3], ground=motion.ground + 3)
    assert np.abs(render_first_frame(moved) - render_first_frame(motion)).mean() < 0.1


def test_nearest_front_face_is_drawn_and_clipped_to_the_image():
    pixels = np.tile([[-5, -5], [-5, 14.5], [14.5, -5]], (3, 1))
    values = np.repeat([20, 30, 10], 3)  # each triangle's depth and colour
    image = np.zeros((8, 8, 3), np.uint8)
    faces = np.array([[0, 1, 2], [3, 4, 5], [6, 8, 7]])  # the nearest one faces away
    draw_triangles(image, pixels, values, np.tile(values[:, None] + 0.5, 3), faces)
    assert np.array_equal(image[..., 0], np.where(np.add(*np.indices((8, 8))) <= 9, 20, 0))
