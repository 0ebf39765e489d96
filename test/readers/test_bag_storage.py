import numpy as np
import pytest
import zstandard
from mcap.reader import make_reader
from mcap.writer import CompressionType, Writer
from reader_support import assert_samples_match, read_input
from rosbags.convert import convert

from omniegocap_ros import api
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.readers.bag import list_topics
from omniegocap_ros.simulation.synthetic_recording import make_synthetic_recording
from omniegocap_ros.tracking.events import Role
from support import DEMO_PATH

MCAP_LAYOUTS = [*({"compression": compression} for compression in CompressionType), {"use_chunking": False}]


def copy_demo_mcap(output_path, message_slice=slice(None), **writer_options):
    with DEMO_PATH.open("rb") as source, output_path.open("wb") as destination:
        writer = Writer(destination, chunk_size=8192, **writer_options)
        writer.start("ros2")
        channel_ids = {}
        for schema, channel, message in list(make_reader(source).iter_messages())[message_slice]:
            if channel.id not in channel_ids:
                schema_id = writer.register_schema(schema.name, schema.encoding, schema.data)
                channel_ids[channel.id] = writer.register_channel(channel.topic, "cdr", schema_id)
            writer.add_message(channel_ids[channel.id], message.log_time, message.data, message.log_time)
        writer.finish()
    return output_path


@pytest.mark.parametrize(
    ("name", "storage", "compression", "compression_mode"),
    [
        ("bag", "sqlite3", None, "file"),
        ("bag", "sqlite3", "zstd", "file"),
        ("bag", "sqlite3", "zstd", "message"),
        ("bag", "mcap", None, "file"),
        ("ros1.bag", "sqlite3", "lz4", "file"),
    ],
)
def test_storage_format_is_read_with_and_without_metadata(tmp_path, name, storage, compression, compression_mode):
    path = tmp_path / name
    convert([DEMO_PATH], path, storage, 8, compression, compression_mode, None, None, (), (), (), ())
    expected = make_synthetic_recording()
    recording = read_input(path)
    assert_samples_match(recording, expected)
    assert len(recording.get_clouds()[0].points) == 8550
    if path.is_dir():
        assert_samples_match(read_input(path / "metadata.yaml"), expected)
        (path / "metadata.yaml").unlink()
        assert_samples_match(read_input(path), expected)
        assert_samples_match(read_input(next(path.iterdir())), expected)


@pytest.mark.parametrize("writer_options", MCAP_LAYOUTS)
def test_mcap_layout_is_read(tmp_path, writer_options):
    path = copy_demo_mcap(tmp_path / "a.mcap", **writer_options)
    assert_samples_match(read_input(path), make_synthetic_recording())
    assert list_topics(path)["/head/odom"] == (ros.ODOMETRY, 840)


def test_split_files_are_read_in_numeric_order_and_decompressed(tmp_path):
    copy_demo_mcap(tmp_path / "run_9.mcap", slice(500))
    second_path = copy_demo_mcap(tmp_path / "run_10.mcap", slice(500, None))
    (tmp_path / "run_10.mcap.zstd").write_bytes(zstandard.compress(second_path.read_bytes()))
    assert list_topics(tmp_path)["/head/odom"].message_count == 840
    second_path.unlink()
    assert_samples_match(read_input(tmp_path), make_synthetic_recording())


def test_truncated_mcap_is_read_up_to_the_truncation(tmp_path):
    path = copy_demo_mcap(tmp_path / "truncated.mcap")
    path.write_bytes(path.read_bytes()[:-40_000])
    result = api.reconstruct(path)
    assert 100 < len(result.stamps) < 400
    assert "truncated.mcap is truncated" in result.notes[0]
    samples = read_input(path).get_samples(Role.HEAD)
    assert np.allclose(samples, make_synthetic_recording().get_samples(Role.HEAD)[: len(samples)], rtol=0, atol=2e-6)


def test_file_without_mcap_magic_is_rejected(tmp_path):
    (tmp_path / "a.mcap").write_text("plain text")
    with pytest.raises(api.InputError, match="magic bytes"):
        read_input(tmp_path / "a.mcap")
