"""The instructions that the server prints when it starts."""

import io

import segno

from omniegocap_ros.server.webxr_server import WebXrServer

_QR_BORDER_MODULES = 2


def format_banner(server: WebXrServer, encoding: str) -> str:
    """Return the QR code, the URLs, the pairing code and who can connect, for a terminal with `encoding`."""
    url, *other_urls = server.get_urls()
    qr_code = io.StringIO()
    segno.make(str(url), error="l").terminal(qr_code, border=_QR_BORDER_MODULES, compact=encoding.lower() == "utf-8")
    lines = [
        qr_code.getvalue(),
        f"Open this in the headset's browser, or on a laptop to watch: {url}",
        *(f"  or {other_url}" for other_url in other_urls),
        f"To type less, open {url.origin()} and enter the pairing code {server.credentials.pairing_code}",
        f"Reachable from {server.addresses.audience}. Only a page with the token or the code can stream or watch.",
    ]
    if server.tls_identity.authority_der:
        lines.append(f"The browser will warn about the certificate. Its SHA-256 is {server.tls_identity.fingerprint}")
    return "\n".join(lines)
