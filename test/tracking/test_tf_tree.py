"""TF lookups."""

import pytest

from omniegocap_ros.tracking.tf_tree import TfTree

YAW_90_DEGREES = (0, 0, 0.5**0.5, 0.5**0.5)


def make_translation(x, y=0, z=0):
    return (x, y, z, 0, 0, 0, 1)


@pytest.fixture
def tree():
    tree = TfTree()
    tree.add_transform("map", "table", 0.0, make_translation(0, 5), static=True)
    tree.add_transform("map", "base", 10.0, (1, 0, 0, *YAW_90_DEGREES), static=False)
    tree.add_transform("map", "base", 11.0, (3, 0, 0, *YAW_90_DEGREES), static=False)
    tree.add_transform("base", "camera", 0.0, make_translation(1, 0, 2), static=True)
    return tree


def test_lookup_interpolates_and_composes_through_the_common_ancestor(tree):
    assert tree.lookup_transform("table", "camera", 10.5) == pytest.approx((2, -4, 2, *YAW_90_DEGREES))
    assert tree.lookup_transform("camera", "table", 10.5)[:3] == pytest.approx((4, 2, -2))
    assert tree.count_hops("table", "camera") == 3
    assert tree.find_dynamic_ancestor("camera") == "base"
    assert tree.find_dynamic_ancestor("table") is None


def test_only_dynamic_edges_expire(tree):
    assert tree.lookup_transform("map", "camera", 11.9)[:3] == pytest.approx((3, 1, 2))
    assert tree.lookup_transform("map", "camera", 12.1) is None
    assert tree.lookup_transform("map", "camera", None)[:3] == pytest.approx((3, 1, 2))
    assert tree.lookup_transform("base", "camera", 100.0)[:3] == pytest.approx((1, 0, 2))


def test_stamp_outside_the_buffer_fails_with_a_description(tree):
    assert tree.lookup_transform("map", "camera", 9.95) is not None
    assert tree.lookup_transform("map", "camera", 5.0) is None
    assert "5.00 s earlier" in tree.describe_stamp_mismatch("map", "camera", 5.0)
    assert "stopped" in tree.describe_stamp_mismatch("table", "camera", 13.0)
    assert not tree.describe_stamp_mismatch("map", "camera", 10.5)
    assert not tree.describe_stamp_mismatch("map", "table", 5.0)


def test_out_of_order_transform_is_ignored_and_clock_reset_is_accepted(tree):
    tree.add_transform("map", "base", 10.5, make_translation(7), static=False)
    assert tree.lookup_transform("map", "base", None)[0] == pytest.approx(3)
    tree.add_transform("map", "base", 2.0, make_translation(7), static=False)
    assert tree.lookup_transform("map", "base", None)[0] == pytest.approx(7)


def test_new_parent_disconnects_the_old_tree(tree):
    tree.add_transform("odom", "base", 11.1, make_translation(0), static=False)
    assert tree.get_ancestors("camera") == ["camera", "base", "odom"]
    assert tree.lookup_transform("map", "camera", 11.1) is None
    assert tree.count_hops("map", "camera") is None


def test_cycle_terminates(tree):
    tree.add_transform("camera", "map", 0.0, make_translation(0), static=True)
    assert set(tree.get_ancestors("camera")) == {"camera", "base", "map"}


def test_dynamic_ancestor_follows_changes_of_the_tree():
    tree = TfTree()
    pose = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)
    for parent, child, static, expected in [
        ("helmet", "visor", True, None),
        ("odom", "helmet", False, "helmet"),
        ("helmet", "visor", False, "visor"),
        ("odom", "visor", True, None),
    ]:
        tree.add_transform(parent, child, 1.0, pose, static)
        assert tree.find_dynamic_ancestor("visor") == expected
