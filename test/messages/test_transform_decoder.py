import numpy as np
import pytest

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.transform_decoder import TransformDecoder
from omniegocap_ros.tracking.events import Channel, Role

# The first two have the same size, and the others cover every padding, a multibyte name and an empty message.
FRAME_LISTS = [
    [("odom", "left")],
    [("odom", "head")],
    [("/map", "a" * length) for length in range(1, 10)],
    [("b" * length, "tête") for length in range(1, 10)],
    [],
]


@pytest.mark.parametrize("little_endian", [True, False])
def test_interleaved_messages_are_decoded_and_each_layout_is_deserialized_once(little_endian):
    deserialized_payloads = []

    def deserialize_message(payload, message_type):
        deserialized_payloads.append(payload)
        return ros.deserialize_message(payload, message_type)

    decode = TransformDecoder(Role.TF, deserialize_message)
    rng = np.random.default_rng(0)
    for stamp, frames in enumerate(3 * FRAME_LISTS):
        edges = [(parent, child, tuple(rng.normal(size=7).tolist())) for parent, child in frames]
        message = ros.get_message_classes().TFMessage([ros.make_transform(stamp + 0.25, *edge) for edge in edges])
        payload = bytes(ros.load_typestore().serialize_cdr(message, ros.TF_MESSAGE, little_endian=little_endian))
        expected = [(Channel(Role.TF, parent.lstrip("/"), child), stamp + 0.25, pose) for parent, child, pose in edges]
        assert decode(payload) == expected
    if little_endian:
        assert len(deserialized_payloads) == len(FRAME_LISTS)
