"""Writes the headset's samples to a bag while the server runs."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from omniegocap_ros.errors import InputError, WriteError
from omniegocap_ros.messages.headset_messages import METADATA_TOPIC, encode_metadata
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.server.config import HAND_PRESET, WRIST_PRESET
from omniegocap_ros.server.headset_input import InputListener
from omniegocap_ros.server.sample_messages import encode_sample
from omniegocap_ros.server.samples import HeadsetSample
from omniegocap_ros.writers.mcap_bag import write_messages


class BagRecorder(InputListener):
    """A context manager that records to a new MCAP file, on its own thread. Without samples, it leaves no file."""

    def __init__(self, path: Path, floor: float) -> None:
        if path.exists():
            raise InputError(f"{format_parameter_value('record', path)} exists. Remove it, or choose another path.")
        self.sample_count = 0
        self._path = path
        self._floor = floor
        self._samples: SimpleQueue[HeadsetSample | None] = SimpleQueue()  # None ends the recording

    def __enter__(self) -> "BagRecorder":
        self._path.parent.mkdir(parents=True, exist_ok=True)
        executor = ThreadPoolExecutor(max_workers=1)
        self._writing = executor.submit(write_messages, self._iterate_messages(), self._path)
        executor.shutdown(wait=False)
        return self

    def __exit__(self, *_exception: object) -> None:
        self._samples.put(None)
        try:
            self._writing.result()
        except OSError as error:
            raise WriteError(f"Cannot write {self._path}: {error.strerror or error}") from error
        if not self.sample_count:
            self._path.unlink()

    @property
    def has_failed(self) -> bool:
        """Whether writing has stopped early. Leaving the context then raises the error."""
        return self._writing.done()

    def on_sample(self, sample: HeadsetSample) -> None:
        if not self.has_failed:
            self._samples.put(sample)

    def _iterate_messages(self) -> Iterator[tuple[str, float, Any]]:
        """Yield the metadata before the samples that it describes, so that a truncated file has it too."""
        device = None
        for sample in iter(self._samples.get, None):
            has_controller = any(hand and hand.joints is None for hand in sample.hands)
            if device is None or (has_controller and device != WRIST_PRESET):
                device = WRIST_PRESET if has_controller else HAND_PRESET
                yield METADATA_TOPIC, sample.stamp, encode_metadata(device, self._floor)
            for topic, message in encode_sample(sample):
                yield topic, sample.stamp, message
            self.sample_count += 1
