import asyncio
import signal

import pytest

from omniegocap_ros import api
from omniegocap_ros.server.samples import Controls, HandControls
from omniegocap_ros.server.teleoperation_listener import TeleoperationListener
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.teleoperation.config import TeleoperationConfig
from omniegocap_ros.teleoperation.output import TeleoperationOutput
from omniegocap_ros.teleoperation.teleoperator import Engagement
from teleoperation_support import make_frame

NOW_S = 100.0


@pytest.fixture
def output():
    output = TeleoperationOutput(TeleoperationConfig(zmq_port=0))
    yield output
    output.close()


def test_a_button_engages_and_a_loss_stops(output):
    messages = []
    listener = TeleoperationListener(output, messages.append, lambda: NOW_S)

    async def run_session():
        task = asyncio.create_task(listener.run_output(lambda: NOW_S))
        await asyncio.sleep(0)
        listener.on_body(make_frame(NOW_S))
        listener.on_controls(NOW_S, Controls())
        listener.on_controls(NOW_S, Controls(right=HandControls(primary=True)))
        target = await asyncio.to_thread(next, api.receive_targets(output.publisher.address))
        assert target.stamp == pytest.approx(NOW_S)
        assert messages == ["Engaged."]
        listener.on_status(Status(StatusCode.HEAD_TIMEOUT, "No head."), OK_STATUS)
        assert output.teleoperator.engagement is Engagement.DISENGAGED
        task.cancel()

    asyncio.run(run_session())


def start_blend_in(output):
    output.teleoperator.add_body(make_frame(0), 0)
    output.teleoperator.engage(0)
    output.publish_target(0, stamp=0)
    output.publish_target(0.02, stamp=0.02)
    assert not output.teleoperator.is_neutral


def test_cancellation_blends_to_the_stance_before_the_server_shuts_down(output):
    async def cancel_output():
        task = asyncio.create_task(TeleoperationListener(output, print).run_output(lambda: 0.04))
        await asyncio.sleep(0)
        task.cancel()

    start_blend_in(output)
    asyncio.run(cancel_output())
    assert output.teleoperator.is_neutral


def test_a_second_interrupt_does_not_end_the_final_blend():
    def raise_interrupt(payload):
        if output.teleoperator.engagement is Engagement.DISENGAGED:
            signal.raise_signal(signal.SIGINT)

    output = TeleoperationOutput(TeleoperationConfig(zmq_port=0), on_payload=raise_interrupt)
    original_handler = signal.getsignal(signal.SIGINT)
    start_blend_in(output)
    output.close()
    assert output.teleoperator.is_neutral
    assert signal.getsignal(signal.SIGINT) is original_handler
