// The entry point: asks the server for the session, and starts the live or the recorded viewer.

import { getElement, showText } from "./dom.js";
import { startLiveView } from "./live.js";
import { showPairingForm } from "./pairing.js";
import { startPlayback } from "./playback.js";
import { Stage } from "./stage.js";

const token = new URLSearchParams(location.search).get("token") ?? "";
try {
  const response = await fetch(`/session?${new URLSearchParams({ token })}`);
  if (response.status === 401) {
    showPairingForm();
  } else {
    const session = await response.json();
    const stage = new Stage(token);
    getElement("controls", HTMLElement).hidden = false;
    await (session.mode === "live" ? startLiveView(stage, token) : startPlayback(stage, session));
  }
} catch (error) {
  showText("notice", `The page cannot start: ${error}`);
}
