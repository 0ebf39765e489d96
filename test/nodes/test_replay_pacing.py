from omniegocap_ros.nodes.replay_pacing import BODY_STAGE, HEAD_STAGES, PLANNER_STAGE, ProgressTracker


def test_replay_waits_only_for_running_nodes_that_are_behind():
    progress = ProgressTracker()
    progress.add_stages(["reconstruction_node"])
    progress.add_head_stamp(10.0)
    assert not progress.find_lagging_stages()
    progress.add_head_stamp(10.1)
    assert progress.find_lagging_stages() == ["reconstruction_node"]
    progress.add_report("reconstruction_node", 10.1)
    assert not progress.find_lagging_stages()
    progress.add_head_stamp(0.0)  # the recording loops
    assert progress.find_lagging_stages() == ["reconstruction_node"]
    progress.remove_stages(HEAD_STAGES)
    assert not progress.find_lagging_stages()


def test_planner_is_compared_with_the_published_bodies():
    progress = ProgressTracker()
    progress.add_report(PLANNER_STAGE, 1.0)
    progress.add_report(BODY_STAGE, 1.1)
    assert progress.find_lagging_stages() == [PLANNER_STAGE]
    progress.add_report(PLANNER_STAGE, 1.1)
    assert not progress.find_lagging_stages()


def test_retry_sends_more_input_with_a_doubling_timeout_until_the_node_reports():
    stage = "reconstruction_node"
    progress = ProgressTracker()
    progress.add_report(stage, 10.0)
    timeouts_s = []
    for index in range(1, 6):
        progress.add_head_stamp(10 + index / 10)
        assert progress.find_blocking_stages() == [stage]
        timeouts_s.append(progress.get_retry_timeout(stage))
        assert progress.retry_stage(stage) == (index < 5)
        assert not progress.find_blocking_stages()
        assert progress.find_lagging_stages() == [stage]
    assert timeouts_s == [0.5, 1, 2, 4, 8]
    progress.add_report(stage, 10.1)
    assert progress.find_blocking_stages() == [stage]
    assert progress.get_retry_timeout(stage) == 0.5
