"""Parameters of the WebXR server."""

from dataclasses import dataclass
from typing import Any

from omniegocap_ros.errors import InputError
from omniegocap_ros.options import Options, define_option
from omniegocap_ros.parameter_names import format_parameter_value

# The conventions of the server's output. The local-floor reference space has its floor at y = 0.
WRIST_PRESET = "webxr-wrists"
HAND_PRESET = "openxr"  # the same, with the smaller spread of hand tracking alone
FLOOR_HEIGHT_M = 0.0


@dataclass(frozen=True)
class ServerConfig(Options):
    """Where the server listens, and its TLS certificate."""

    host: str | None = define_option(
        None,
        "address on which the WebXR server listens; if unset, 127.0.0.1 and this computer's private IPv4 addresses",
    )
    port: int = define_option(8443, "TCP port of the WebXR server; 0 selects a free port", valid_range=(0, 65535))
    certificate: str | None = define_option(None, "path of a PEM certificate chain; one is generated if unset")
    private_key: str | None = define_option(None, "path of the certificate's PEM key, if it is in a separate file")


def add_webxr_parameters(parameters: dict[str, Any]) -> dict[str, Any]:
    """Return the nodes' `parameters` with defaults for the output of webxr_node. Rejects another tracker's."""
    defaults = {"device": WRIST_PRESET, "trust_setup": True, "floor": FLOOR_HEIGHT_M, "head_clock": "shared"}
    merged = defaults | {name: value for name, value in parameters.items() if value != "" or name not in defaults}
    if merged["device"] not in (WRIST_PRESET, HAND_PRESET):
        raise InputError(
            f"With webxr, {format_parameter_value('device', merged['device'])} must be {WRIST_PRESET}, "
            f"or {HAND_PRESET} if no controllers are used."
        )
    return merged
