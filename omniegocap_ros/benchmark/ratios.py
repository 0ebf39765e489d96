"""Ratios between the measurements of one run. They depend less on the hardware than the measurements do."""

from typing import Any

from omniegocap_ros.benchmark.timing import Measurements
from omniegocap_ros.body.skeleton import FPS

_SECONDS_PER_HOUR = 3600
_MB_PER_GB = 1024


def compute_ratios(results: dict[str, Any]) -> Measurements:
    """Return each ratio whose sections are in `results`, the contents of `omniegocap benchmark --json`."""
    ratios = {}
    if "model" in results:
        ratios["Live step: speedup over the baseline"] = results["model"]["Live speedup"]
    if "stages" in results:
        ratios |= _compute_stage_ratios({float(duration_s): values for duration_s, values in results["stages"].items()})
    if "startup" in results:
        startup = results["startup"]
        ratios["14 s bag: time over that of importing numpy and scipy.spatial"] = (
            startup["`reconstruct` of the 14 s demo bag, s"] / startup["Import numpy and scipy.spatial, s"]
        )
    if "model" in results and "nodes" in results:
        node_frame_ms = 1000 * results["nodes"]["`reconstruction_node` CPU load, % of a core"] / 100 / FPS
        live_step_ms = results["model"]["Live step, ms"]
        ratios["`reconstruction_node`: CPU time per frame over the live step's"] = node_frame_ms / live_step_ms
    return ratios


def _compute_stage_ratios(stages: dict[float, Measurements]) -> Measurements:
    """Use the longest recording, in which the start-up time matters least. `stages` is indexed by duration."""
    longest = stages[max(stages)]
    ratios = {
        f"`{command}`: speedup over the baseline": 1 / longest[f"`{command}`, CPU time over the baseline's"]
        for command in ("reconstruct --live", "reconstruct")
    }
    ratios["Writing mcap: time over that of `reconstruct`"] = longest["Write mcap, s"] / longest["`reconstruct`, s"]
    # A short recording does not fill a chunk, so the slope is that between the two longest.
    if len(stages) > 1:
        shorter_s, longest_s = sorted(stages)[-2:]
        growth_mb = longest["`reconstruct`, peak MB"] - stages[shorter_s]["`reconstruct`, peak MB"]
        growth_hours = (longest_s - shorter_s) / _SECONDS_PER_HOUR
        ratios["`reconstruct`: peak memory growth, GB per hour"] = growth_mb / _MB_PER_GB / growth_hours
    return ratios
