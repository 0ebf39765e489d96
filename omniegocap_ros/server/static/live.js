// The live viewer, and the XR session that streams the headset's poses.

/** @import { Stage } from "./stage.js" */
/** @import { ServerMessage } from "./types.js" */

import { captureFrame, findVisibilityLoss } from "./capture.js";
import { Connection } from "./connection.js";
import { getElement, showText } from "./dom.js";
import { showPairingForm } from "./pairing.js";

/**
 * @param {Stage} stage
 * @param {string} token
 */
export async function startLiveView(stage, token) {
  await new LiveView(stage, token).offerHeadsetSession();
}

class LiveView {
  /** @type {XRSession | undefined} */
  #session;
  #pageId = crypto.randomUUID();
  #startButton = getElement("start", HTMLButtonElement);
  #hasBody = false;
  #stage;
  #connection;

  /**
   * @param {Stage} stage
   * @param {string} token
   */
  constructor(stage, token) {
    this.#stage = stage;
    this.#connection = new Connection(token, {
      onOpen: () => this.#requestWearerRole(),
      onClose: () => this.#showStatus(false, "The connection to the server is lost. Reconnecting."),
      onMessage: (message) => this.#handleMessage(message),
      onUnauthorized: async () => {
        await this.#session?.end();
        this.#startButton.hidden = true;
        showPairingForm();
      },
    });
  }

  /** Shows the Start button if this browser has a headset. Passthrough is preferred, so that the wearer sees the room. */
  async offerHeadsetSession() {
    for (const mode of /** @type {const} */ (["immersive-ar", "immersive-vr"])) {
      if (await navigator.xr?.isSessionSupported(mode).catch(() => false)) {
        this.#startButton.hidden = false;
        this.#startButton.addEventListener("click", () => this.#startSession(mode));
        return;
      }
    }
  }

  /** @param {XRSessionMode} mode */
  async #startSession(mode) {
    showText("notice", "");
    this.#startButton.hidden = true;
    try {
      const features = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
      const session = await /** @type {XRSystem} */ (navigator.xr).requestSession(mode, features);
      this.#session = session;
      session.addEventListener("end", () => this.#handleSessionEnd());
      // A hidden session has no frames in which to report this.
      session.addEventListener("visibilitychange", () => {
        const loss = findVisibilityLoss(session);
        if (loss) this.#connection.sendMessage(loss);
      });
      const space = await this.#stage.enterSession(session, (timeMs, frame, frameSpace) => {
        this.#connection.sendMessage(captureFrame(timeMs, frame, frameSpace));
      });
      space.addEventListener("reset", () => this.#connection.sendMessage({ type: "loss", reason: "recentered" }));
      this.#requestWearerRole();
    } catch (error) {
      showText("notice", `The headset did not start the XR session: ${error}`);
      this.#startButton.hidden = false;
      await this.#session?.end();
    }
  }

  #requestWearerRole() {
    if (this.#session) this.#connection.sendMessage({ type: "start", page_id: this.#pageId });
  }

  #handleSessionEnd() {
    this.#session = undefined;
    this.#startButton.hidden = false;
    this.#connection.sendMessage({ type: "stop" });
  }

  /** @param {ServerMessage} message */
  #handleMessage(message) {
    if (message.type === "status") {
      const isOk = message.code === "ok";
      this.#showStatus(isOk, isOk ? `Tracking. ${message.warning}`.trim() : message.message);
    } else if (message.type === "body" && this.#hasBody) {
      this.#stage.showBody(message);
    } else if (message.type === "refused") {
      showText("notice", "Another headset is streaming to this server. Stop it, or start a server on another port.");
      this.#session?.end();
    }
  }

  /**
   * @param {boolean} hasBody
   * @param {string} text
   */
  #showStatus(hasBody, text) {
    this.#hasBody = hasBody;
    showText("status", text);
    this.#stage.mirror.showStatus(hasBody, text);
    if (!hasBody) this.#stage.showBody(undefined);
  }
}
