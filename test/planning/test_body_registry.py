from omniegocap_ros.planning.body_registry import SOURCE_TIMEOUT_S, BodyRegistry


def test_ids_are_merged_until_their_source_withdraws_them_or_times_out():
    registry = BodyRegistry()
    registry.set_source_ids("camera", ["x", "y"], now=0)
    registry.set_source_ids("body_ada", ["ada"], now=1)
    assert registry.list_ids(now=1) == ["ada", "x", "y"]
    registry.set_source_ids("camera", ["y"], now=0.5)
    assert registry.list_ids(now=1) == ["ada", "y"]
    assert registry.list_ids(now=0.6 + SOURCE_TIMEOUT_S) == ["ada"]
