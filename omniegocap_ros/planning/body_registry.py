"""Merges the bodies of several publishers, since each REP 155 `tracked` message must list all of them."""

from collections.abc import Iterable

SOURCE_TIMEOUT_S = 2.0  # a silent source's bodies are withdrawn after this long


class BodyRegistry:
    """The latest body IDs of each source. Times are seconds on any one monotonic clock."""

    def __init__(self) -> None:
        self._reports: dict[str, tuple[float, frozenset[str]]] = {}

    def set_source_ids(self, source: str, body_ids: Iterable[str], now: float) -> None:
        """Replace the IDs of `source`."""
        self._reports[source] = (now, frozenset(body_ids))

    def list_ids(self, now: float) -> list[str]:
        """Return the sorted IDs of the sources that have not timed out."""
        id_sets = [body_ids for time, body_ids in self._reports.values() if now - time <= SOURCE_TIMEOUT_S]
        return sorted(frozenset().union(*id_sets))
