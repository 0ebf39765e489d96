"""Reader of the input npz files of OmniEgoCap's authors, which OmniEgoDB also uses."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from omniegocap_ros.errors import InputError, is_allocation_error
from omniegocap_ros.readers.matrix_streams import build_matrix_stream, validate_array
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.recording import Recording


def read_omniegocap_input(path: Path) -> Recording:
    """Read the head and the visible wrists. Frame i has the stamp i / 30 s, and the floor is at z = 0."""
    arrays = load_arrays(path, ("head", "wrist", "visible"))
    head = validate_array("head", arrays["head"], (None, 4, 4))
    wrists = validate_array("wrist", arrays["wrist"], (len(head), 2, 4, 4))
    is_visible = validate_array("visible", arrays["visible"], (len(head), 2)) > 0
    streams = [
        build_matrix_stream(f"wrist[:, {role.value}]", role, wrists[:, role], is_visible[:, role])
        for role in (Role.LEFT_WRIST, Role.RIGHT_WRIST)
    ]
    streams.append(build_matrix_stream("head", Role.HEAD, head))
    return Recording(streams=streams, device="omniegocap", units="m", floor=0.0)


def load_arrays(path: Path, names: Iterable[str]) -> dict[str, np.ndarray]:
    """Return the arrays `names` of an npz file, without unpickling."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            return {name: np.asarray(archive[name]) for name in names}
    except Exception as error:  # zipfile, zlib and numpy's header parser have no common exception class
        if is_allocation_error(error):
            raise
        raise InputError(f"Cannot read {path.name}: {error}") from error
