"""The format of a live graph's program, which tools/export_graphs.py writes and `LlvmRuntime` runs.

A program is a list of kernel calls with fixed shapes. Each operand of a call is a buffer and a table of indices into
it, so slicing, transposing and broadcasting cost no call.
"""

import numpy as np

from omniegocap_ros.reconstruction.graphs.metadata import GRAPH_DIRECTORY

KERNELS_PATH = GRAPH_DIRECTORY / "live_kernels.ll"
PROGRAMS_PATH = GRAPH_DIRECTORY / "live_programs.npz"
ENTRY_POINT = "run_program"  # (instructions, instruction count, buffer addresses, index tables)

# The buffers that precede a program's inputs and outputs.
CONSTANT_BUFFER = 0
STATE_BUFFER = 1
SCRATCH_BUFFER = 2
WEIGHT_BUFFER = 3  # float16, in the order of their first use
ALIGNMENT_BYTES = 64  # a cache line

PANEL_WIDTH = 64  # outputs of a linear layer that one pass over its inputs computes


def pack_weight(values: np.ndarray) -> np.ndarray:
    """Return `values` flattened in the order in which the kernels read them: a matrix by panels of transposed rows."""
    if values.ndim != 2:
        return values.ravel()
    panels = np.split(values, range(PANEL_WIDTH, len(values), PANEL_WIDTH))
    return np.concatenate([panel.T.ravel() for panel in panels])
