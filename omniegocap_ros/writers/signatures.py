"""Recognition of the motion files that this package wrote, by their content."""

from pathlib import Path

_PREFIX_LENGTH_BYTES = 256
_CSV_HEADER_PREFIX = b"stamp,segment,pelvis_x,pelvis_y,pelvis_z,pelvis_radius95,"
_BVH_ROOT_TOKENS = [b"HIERARCHY", b"ROOT", b"pelvis"]
_BVH_ROOT_CHANNELS = b"Xposition Yposition Zposition Yrotation Xrotation Zrotation"
_GLB_GENERATOR = b'"generator": "omniegocap_ros"'


def is_own_output(path: Path, output_format: str) -> bool:
    """Return whether this package wrote `path`. `output_format` is csv, mcap, bvh or glb."""
    if output_format == "mcap":
        return _is_own_bag(path)
    with path.open("rb") as file:
        prefix = file.read(_PREFIX_LENGTH_BYTES)
    if output_format == "bvh":
        return prefix.split()[: len(_BVH_ROOT_TOKENS)] == _BVH_ROOT_TOKENS and _BVH_ROOT_CHANNELS in prefix
    if output_format == "glb":
        return _GLB_GENERATOR in prefix
    return prefix.startswith(_CSV_HEADER_PREFIX)


def _is_own_bag(path: Path) -> bool:
    """Check the topics and the MCAP library: a rosbag2 recording may have the same topics, but is written by C++."""
    from mcap.reader import SeekingReader

    from omniegocap_ros.messages.body_messages import BODY_TOPICS

    with path.open("rb") as file:
        try:
            reader = SeekingReader(file)
            library = reader.get_header().library
            summary = reader.get_summary()
        except Exception:  # the library has no common exception class for a corrupt file
            return False
    if summary is None or "python" not in library:
        return False
    topics = {channel.topic.lstrip("/") for channel in summary.channels.values()}
    return "body/state" in topics and topics <= {"tf_static", *(topic.lstrip("/") for topic in BODY_TOPICS)}
