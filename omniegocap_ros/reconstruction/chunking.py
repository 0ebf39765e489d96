"""Runs a graph over a recording in chunks, which bounds memory use and spreads the work over all cores."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from omniegocap_ros.model.config import PADDING_SEGMENT
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.reconstruction.graphs.interface import OBSERVATION_LAYOUT, NamedArrays, Runtime

# The chunks do not depend on the thread count, so neither does the result.
MIN_CHUNK_FRAMES = 512
CHUNK_TO_MARGIN_RATIO = 16  # bounds the computation that is repeated in the margins
MAX_THREAD_COUNT = 8  # bounds memory use, which grows by about 0.1 GB with each thread


def get_thread_count() -> int:
    """Return `OMP_NUM_THREADS` if it is set, else the number of cores, and at most MAX_THREAD_COUNT."""
    configured_count = os.environ.get("OMP_NUM_THREADS", "")
    thread_count = int(configured_count) if configured_count.isdecimal() else 0
    return min(thread_count or os.cpu_count() or 1, MAX_THREAD_COUNT)


def read_chunk(arrays: NamedArrays, start: int, stop: int) -> NamedArrays:
    """Return frames `start` to `stop` of `arrays` (T, ...) as graph inputs, with padding outside of 0 to T."""
    indices = np.arange(start, stop)
    chunk = {name: values.take(indices, 0, mode="clip")[None] for name, values in arrays.items()}
    for name in chunk.keys() & OBSERVATION_LAYOUT:
        chunk[name] = chunk[name].astype(OBSERVATION_LAYOUT[name][1], copy=False)
    chunk["segment"][0, (indices < 0) | (indices >= len(arrays["segment"]))] = PADDING_SEGMENT
    return chunk


def run_in_chunks(
    runtime: Runtime,
    graph_name: str,
    arrays: NamedArrays,
    constants: NamedArrays,
    output_names: Sequence[str],
    *,
    margin_frames: int = 0,
    progress: ProgressReporter = iter,
) -> NamedArrays:
    """Return the graph's outputs (T, ...) for per-frame `arrays` (T, ...), which include `segment`.

    `margin_frames` is the graph's receptive field on each side, so chunking does not change the output.
    """
    frame_count = len(arrays["segment"])
    chunk_frames = max(MIN_CHUNK_FRAMES, CHUNK_TO_MARGIN_RATIO * margin_frames)
    starts = list(range(0, frame_count, chunk_frames))

    def run_chunk(start: int) -> NamedArrays:
        stop = min(start + chunk_frames, frame_count)
        padded_start = max(start - margin_frames, 0)
        padded_stop = min(stop + margin_frames, frame_count)
        padded_stop += (padded_start - padded_stop) % runtime.config.window
        results = runtime.run_graph(graph_name, read_chunk(arrays, padded_start, padded_stop) | constants)
        return {name: results[name][0, start - padded_start : stop - padded_start] for name in output_names}

    outputs: NamedArrays = {}
    executor = ThreadPoolExecutor(get_thread_count())
    try:
        # This thread allocates the outputs, so that they reuse the memory that earlier stages have freed in its heap.
        for start, chunk in zip(progress(starts), executor.map(run_chunk, starts), strict=True):
            for name, values in chunk.items():
                if name not in outputs:
                    outputs[name] = np.empty((frame_count, *values.shape[1:]), values.dtype)
                outputs[name][start : start + len(values)] = values
    finally:
        executor.shutdown(cancel_futures=True)
    return outputs
