"""The web page and its server: a WebXR headset's input, and the viewer of live and recorded motion."""
