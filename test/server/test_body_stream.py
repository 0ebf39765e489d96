import msgspec
import numpy as np

from omniegocap_ros import api
from omniegocap_ros.server.body_stream import BodyStream
from omniegocap_ros.server.protocol import Frame
from omniegocap_ros.server.samples import Controls, convert_frame
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from server_support import StoringListener, make_reach_samples
from support import compute_distance


def stream_samples(stream, samples, start_stamp, **fields):
    for frame in iterate_frame_messages(samples, as_hands=True):
        stream.on_sample(convert_frame(msgspec.convert(frame | fields, Frame), start_stamp + frame["time"]))


def test_new_wearer_does_not_inherit_the_previous_shape():
    samples = make_reach_samples("openxr")
    shorter_samples = {name: rows * [1, 1, 0.8, 1, 1, 1, 1, 1] for name, rows in samples.items()}
    listener = StoringListener()
    stream = BodyStream(api.Settings(), [listener])
    stream.on_input_status(OK_STATUS)
    stream_samples(stream, shorter_samples, start_stamp=0)
    stream.on_wearer_change()
    stream_samples(stream, samples, start_stamp=10)
    expected = api.reconstruct(api.from_arrays(**samples), live=True, device="openxr", floor=0)
    assert compute_distance(listener.motions[-1].joints[0], expected.joints[-1]).max() < 0.005
    assert np.allclose(listener.motions[-1].open_betas[0], expected.open_betas[-1], atol=0.01)
    assert [listener.motions[index].segment[0] for index in (0, -1)] == [0, 1]


def test_late_samples_give_neither_buttons_nor_an_ok_status():
    listener = StoringListener()
    stream = BodyStream(api.Settings(), [listener])
    stream.on_input_status(Status(StatusCode.SAMPLES_DELAYED))
    stream_samples(stream, make_reach_samples("openxr"), start_stamp=0, left={"buttons": [1]})
    assert listener.motions
    assert [status.code for status in listener.statuses] == [StatusCode.SAMPLES_DELAYED]
    assert listener.controls == [Controls()]
