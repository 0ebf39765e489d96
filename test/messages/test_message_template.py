import numpy as np

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.message_template import STAMP_DTYPE, MessageTemplate, make_record_header


def test_payloads_equal_those_of_rosbags():
    def build_message(record):
        poses = [ros.make_pose(pose) for pose in record["poses"].tolist()]
        return ros.get_message_classes().PoseArray(header=make_record_header(record, "wörld"), poses=poses)

    # The record is long enough to need every digit of a byte's index.
    template = MessageTemplate(np.dtype([("poses", "<f8", (100, 7)), ("stamp", STAMP_DTYPE)]), build_message)
    records = template.make_records(np.array([0.0, 12.5, 1.7e9]))
    records["poses"] = np.random.default_rng(0).normal(size=(3, 100, 7))
    assert records["stamp"].tolist() == [(0, 0), (12, 500_000_000), (1_700_000_000, 0)]
    assert template.serialize_records(records) == [ros.serialize_message(build_message(record)) for record in records]
