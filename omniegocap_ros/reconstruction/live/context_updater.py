"""Runs the context encoders on blocks of frames. Their output is a mean over the stream, so it changes slowly."""

import numpy as np

from omniegocap_ros.model.config import INPUT_WIDTH, PADDING_SEGMENT
from omniegocap_ros.reconstruction.graphs.interface import NamedArrays, StreamRuntime

# The context is updated when the frames that it lacks reach this fraction of the stream, or this count.
MAX_PENDING_FRACTION = 1 / 8
MAX_PENDING_FRAMES = 32


class ContextUpdater:
    """Keeps `betas`, `offsets` and `condition` in `buffers` up to date with their `network_inputs` and `segment`."""

    def __init__(self, runtime: StreamRuntime, buffers: NamedArrays) -> None:
        self._buffers = buffers
        # A chunk holds the receptive field of the first pending frame, then the pending frames.
        self._margin_frames = runtime.config.window * runtime.config.context_layers
        chunk_frames = self._margin_frames + MAX_PENDING_FRAMES
        self._inputs = np.zeros((chunk_frames, INPUT_WIDTH), np.float32)
        self._segment = np.zeros(chunk_frames, np.int64)
        self._sum_mask = np.zeros(chunk_frames, np.bool_)
        buffers["chunk.network_inputs"] = self._inputs[None]
        buffers["chunk.segment"] = self._segment[None]
        buffers["chunk.sum_mask"] = self._sum_mask[None]
        self._stream = runtime.open_stream("live_context", buffers)
        self.reset()

    def reset(self) -> None:
        """Make the next frame the first of a new stream."""
        self._inputs.fill(0)
        self._segment.fill(PADDING_SEGMENT)
        self._frame_count = 0
        self._pending_count = 0
        self._stream.reset_state()

    def add_frame(self) -> None:
        """Append the frame in the buffers, and update the context if that is due."""
        margin = self._margin_frames
        index = margin + self._pending_count
        self._inputs[index] = self._buffers["network_inputs"]
        self._segment[index] = self._buffers["segment"][0, 0]
        self._frame_count += 1
        self._pending_count += 1
        if self._pending_count < min(MAX_PENDING_FRACTION * self._frame_count, MAX_PENDING_FRAMES):
            return
        stop = index + 1
        self._sum_mask.fill(False)
        self._sum_mask[margin:stop] = True
        self._stream.run_step()
        self._inputs[:margin] = self._inputs[stop - margin : stop]
        self._segment[:margin] = self._segment[stop - margin : stop]
        self._pending_count = 0
