"""Access to the serialized messages in MCAP, SQLite3 and ROS 1 bag files. No metadata.yaml is required."""

import mmap
import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Container, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import lz4.frame
import numpy as np
import zstandard
from mcap import records
from mcap.exceptions import McapError
from mcap.reader import SeekingReader
from mcap.stream_reader import StreamReader
from mcap.summary import Summary
from rosbags.rosbag1 import Reader as Ros1Reader

from omniegocap_ros.readers.message_definitions import MessageDeserializer

SerializedMessage = tuple[str, int, bytes]  # topic, log time in nanoseconds, payload

_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_MCAP_MAGIC = b"\x89MCAP"
_CORRUPTION_ERRORS = (McapError, struct.error, zstandard.ZstdError, ValueError, OSError, MemoryError, OverflowError)

# Record layouts from the MCAP specification. Each record starts with an opcode and the length of its content.
_RECORD_PREFIX_BYTES = struct.calcsize("<BQ")
# Opcode, content length, channel_id, sequence, log_time, publish_time. The payload follows.
_MESSAGE_HEADER = struct.Struct("<BQHIQQ")
# Opcode, content length, channel_id, byte length of the entries. The entries follow.
_MESSAGE_INDEX_HEADER = struct.Struct("<BQHI")
_MESSAGE_INDEX_ENTRY = np.dtype([("log_time", "<u8"), ("offset", "<u8")])


class TopicInfo(NamedTuple):
    message_type: str
    message_count: int


def merge_topics(entries: Iterable[tuple[str, TopicInfo]]) -> dict[str, TopicInfo]:
    """Sum the message counts of `(topic, info)` entries that have the same topic."""
    topics: dict[str, TopicInfo] = {}
    for topic, info in entries:
        topics[topic] = _add_message_count(info, topics.get(topic))
    return topics


def _add_message_count(info: TopicInfo, previous_info: TopicInfo | None) -> TopicInfo:
    return info._replace(message_count=info.message_count + previous_info.message_count) if previous_info else info


class McapFile:
    """An MCAP file, read through its message indexes, or sequentially if it is truncated or has none.

    The libraries' readers load every chunk that contains a selected topic, including the images in it. CPU time to
    iterate over the pose messages, with mcap 1.7 and rosbags 0.11:

        Bag                                        This class   mcap.reader   rosbags AnyReader
        6 minutes of poses at 200 Hz, zstd         0.059 s      0.081 s       0.209 s
        20 s with 556 MB of images, uncompressed   0.007 s      0.069 s       0.335 s
    """

    def __init__(self, path: Path, exit_stack: ExitStack) -> None:
        self.warning = ""
        self._path = path
        self._file = exit_stack.enter_context(path.open("rb"))
        if (magic := self._file.read(len(_MCAP_MAGIC))) != _MCAP_MAGIC:
            raise ValueError(f"{path.name} starts with {magic!r}; expected the MCAP magic bytes {_MCAP_MAGIC!r}")
        self._summary = self._read_indexed_summary()
        definitions = {}
        self.topics: dict[str, TopicInfo] = {}
        for channel, schema, message_count in self._count_messages():
            if schema:
                definitions[schema.name] = schema.data
            info = TopicInfo(message_type=schema.name if schema else "", message_count=message_count)
            self.topics[channel.topic] = _add_message_count(info, self.topics.get(channel.topic))
        self.deserialize = MessageDeserializer(definitions)

    def iterate_messages(self, topics: Container[str]) -> Iterator[SerializedMessage]:
        """Yield the messages of `topics` in file order."""
        if self._summary is not None:
            return self._iterate_indexed_messages(self._summary, topics)
        return (
            (channel.topic, message.log_time, message.data)
            for channel, _, message in self._scan_messages()
            if channel.topic in topics
        )

    def _read_indexed_summary(self) -> Summary | None:
        """Return the summary section, or None unless it has statistics and a message index for every chunk."""
        self._file.seek(0)
        try:
            summary = SeekingReader(self._file).get_summary()
        except _CORRUPTION_ERRORS:
            return None
        if summary is None or summary.statistics is None:
            return None
        chunks = [chunk for chunk in summary.chunk_indexes if chunk.message_end_time]
        return summary if chunks and all(chunk.message_index_offsets for chunk in chunks) else None

    def _count_messages(self) -> Iterator[tuple[records.Channel, records.Schema | None, int]]:
        """Yield `(channel, schema, message_count)`. Without a summary, each message is a separate entry."""
        if self._summary is None or self._summary.statistics is None:
            for channel, schema, _ in self._scan_messages():
                yield channel, schema, 1
            return
        message_counts = self._summary.statistics.channel_message_counts
        for channel_id, channel in self._summary.channels.items():
            yield channel, self._summary.schemas.get(channel.schema_id), message_counts.get(channel_id, 0)

    def _scan_messages(self) -> Iterator[tuple[records.Channel, records.Schema | None, records.Message]]:
        """Read sequentially. At the first corrupt record, set `warning` and stop."""
        self._file.seek(0)
        channels: dict[int, records.Channel] = {}
        schemas: dict[int, records.Schema] = {}
        try:
            for record in StreamReader(self._file).records:
                if isinstance(record, records.Message):
                    channel = channels[record.channel_id]
                    yield channel, schemas.get(channel.schema_id), record
                elif isinstance(record, records.Channel):
                    channels[record.id] = record
                elif isinstance(record, records.Schema):
                    schemas[record.id] = record
        except (*_CORRUPTION_ERRORS, KeyError, RuntimeError):
            self.warning = (
                f"{self._path.name} is truncated or corrupt; only the messages before the first invalid record "
                "were read."
            )

    def _iterate_indexed_messages(self, summary: Summary, topics: Container[str]) -> Iterator[SerializedMessage]:
        topic_by_channel_id = {
            channel_id: channel.topic for channel_id, channel in summary.channels.items() if channel.topic in topics
        }
        with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as file_data:
            for chunk in summary.chunk_indexes:
                message_offsets = []
                for channel_id in topic_by_channel_id.keys() & chunk.message_index_offsets.keys():
                    message_offsets += _read_message_offsets(file_data, chunk.message_index_offsets[channel_id])
                if not message_offsets:
                    continue
                data, records_start = _read_chunk_records(file_data, chunk)
                for message_offset in sorted(message_offsets):
                    start = records_start + message_offset
                    _, content_length, channel_id, _, log_time_ns, _ = _MESSAGE_HEADER.unpack_from(data, start)
                    payload = data[start + _MESSAGE_HEADER.size : start + _RECORD_PREFIX_BYTES + content_length]
                    yield topic_by_channel_id[channel_id], log_time_ns, payload


def _read_message_offsets(file_data: mmap.mmap, index_offset: int) -> list[int]:
    """Parse the Message Index record at `index_offset`. The results are relative to the chunk's first record."""
    *_, entries_length = _MESSAGE_INDEX_HEADER.unpack_from(file_data, index_offset)
    start = index_offset + _MESSAGE_INDEX_HEADER.size
    return np.frombuffer(file_data[start : start + entries_length], _MESSAGE_INDEX_ENTRY)["offset"].tolist()


def _read_chunk_records(file_data: mmap.mmap, chunk: records.ChunkIndex) -> tuple[bytes | mmap.mmap, int]:
    """Return a buffer with the chunk's uncompressed records, and the offset of the first record in that buffer."""
    end = chunk.chunk_start_offset + chunk.chunk_length
    start = end - chunk.compressed_size
    if not chunk.compression:
        return file_data, start
    decompress = lz4.frame.decompress if chunk.compression == "lz4" else _decompress_zstd
    return decompress(file_data[start:end]), 0


def _decompress_zstd(data: bytes) -> bytes:
    # The streaming decompressor also accepts frames whose header omits the content size.
    return zstandard.ZstdDecompressor().decompressobj().decompress(data)


class SqliteFile:
    """A rosbag2 SQLite3 file, queried directly so that it is readable without metadata.yaml or type definitions."""

    def __init__(self, path: Path, exit_stack: ExitStack) -> None:
        self.warning = ""
        # immutable=1 needs no lock files, so it works on a read-only file system, but it ignores a write-ahead log.
        uri_query = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
        connection = sqlite3.connect(f"{path.resolve().as_uri()}?{uri_query}", uri=True)
        self._connection = exit_stack.enter_context(closing(connection))
        # The table of definitions exists since Iron.
        has_definitions = connection.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'message_definitions'"
        ).fetchall()
        query = "SELECT topic_type, CAST(encoded_message_definition AS BLOB) FROM message_definitions"
        self.deserialize = MessageDeserializer(dict(connection.execute(query)) if has_definitions else {})
        message_counts = dict(connection.execute("SELECT topic_id, count(*) FROM messages GROUP BY topic_id"))
        topic_rows = connection.execute("SELECT id, name, type FROM topics").fetchall()
        self._topic_by_id = {topic_id: topic for topic_id, topic, _ in topic_rows}
        self.topics = {
            topic: TopicInfo(message_type=message_type, message_count=message_counts.get(topic_id, 0))
            for topic_id, topic, message_type in topic_rows
        }

    def iterate_messages(self, topics: Container[str]) -> Iterator[SerializedMessage]:
        """Yield the messages of `topics` in insertion order."""
        topic_ids = [topic_id for topic_id, topic in self._topic_by_id.items() if topic in topics]
        placeholders = ",".join("?" * len(topic_ids))
        query = f"SELECT topic_id, timestamp, data FROM messages WHERE topic_id IN ({placeholders}) ORDER BY id"
        for topic_id, log_time_ns, payload in self._connection.execute(query, topic_ids):
            yield self._topic_by_id[topic_id], log_time_ns, payload


class Ros1File:
    """A ROS 1 bag, read with rosbags."""

    def __init__(self, path: Path, exit_stack: ExitStack) -> None:
        self.warning = ""
        self._reader = exit_stack.enter_context(Ros1Reader(path))
        definitions = {connection.msgtype: connection.msgdef.data.encode() for connection in self._reader.connections}
        self.deserialize = MessageDeserializer(definitions, is_ros1=True)
        self.topics = {
            topic: TopicInfo(message_type=info.msgtype or "", message_count=info.msgcount)
            for topic, info in self._reader.topics.items()
        }

    def iterate_messages(self, topics: Container[str]) -> Iterator[SerializedMessage]:
        """Yield the messages of `topics` in order of log time."""
        connections = [connection for connection in self._reader.connections if connection.topic in topics]
        if not connections:  # rosbags treats an empty list as all connections
            return
        for connection, log_time_ns, payload in self._reader.messages(connections):
            yield connection.topic, log_time_ns, bytes(payload)


BagFile = McapFile | SqliteFile | Ros1File


def open_bag_file(path: Path, exit_stack: ExitStack) -> BagFile:
    """Open a file by its extension, until `exit_stack` closes. A `.zstd` file is decompressed to a temporary file."""
    if path.suffix.lower() == ".zstd":
        decompressed_path = Path(exit_stack.enter_context(tempfile.TemporaryDirectory())) / path.stem
        with zstandard.open(path) as source, decompressed_path.open("wb") as destination:
            shutil.copyfileobj(source, destination)
        path = decompressed_path
    if path.suffix.lower() == ".db3":
        return SqliteFile(path, exit_stack)
    if path.suffix.lower() == ".bag":
        return Ros1File(path, exit_stack)
    return McapFile(path, exit_stack)


def iterate_payloads(bag_file: BagFile, topics: Container[str]) -> Iterator[SerializedMessage]:
    """Yield the messages of `topics`, decompressing payloads that use rosbag2's per-message compression."""
    is_rosbag2 = not isinstance(bag_file, Ros1File)
    for topic, log_time_ns, payload in bag_file.iterate_messages(topics):
        if is_rosbag2 and payload.startswith(_ZSTD_MAGIC):
            payload = _decompress_zstd(payload)
        yield topic, log_time_ns, payload
