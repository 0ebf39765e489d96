// The socket to the server. It answers pings, and reconnects.

/** @import { PageMessage, ServerMessage } from "./types.js" */

const RECONNECT_DELAY_MS = 500;
const SILENCE_CHECK_INTERVAL_MS = 1000; // the server pings 4 times a second
const MAX_SILENT_CHECK_COUNT = 4;
const REQUEST_TIMEOUT_MS = 4000;
const MAX_BUFFERED_BYTES = 32_768; // above this, frames are skipped so that no backlog grows

/**
 * @typedef {object} ConnectionHandlers
 * @property {() => void} onOpen
 * @property {() => void} onClose
 * @property {() => void} onUnauthorized The server has restarted with another token.
 * @property {(message: ServerMessage) => void} onMessage
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #silenceTimer = 0;
  #query;
  #handlers;

  /**
   * @param {string} token
   * @param {ConnectionHandlers} handlers
   */
  constructor(token, handlers) {
    this.#query = new URLSearchParams({ token });
    this.#handlers = handlers;
    this.#openSocket();
  }

  /** @param {PageMessage} message Discarded while there is no connection. */
  sendMessage(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    if (message.type === "frame" && this.#socket.bufferedAmount > MAX_BUFFERED_BYTES) return;
    this.#socket.send(JSON.stringify(message));
  }

  #openSocket() {
    const socket = new WebSocket(`wss://${location.host}/ws?${this.#query}`);
    this.#socket = socket;
    this.#restartSilenceTimer();
    socket.onopen = () => this.#handlers.onOpen();
    socket.onclose = () => this.#reconnect();
    socket.onmessage = (event) => {
      this.#restartSilenceTimer();
      /** @type {ServerMessage} */
      const message = JSON.parse(event.data);
      if (message.type === "ping") {
        this.sendMessage({ type: "pong", server_time: message.server_time, page_time: performance.now() / 1000 });
      } else {
        this.#handlers.onMessage(message);
      }
    };
  }

  /**
   * A lost network closes no socket, so silence also counts as a dropped connection. Counting checks, and not time,
   * keeps a page that was blocked from mistaking its unread messages for silence.
   */
  #restartSilenceTimer() {
    clearInterval(this.#silenceTimer);
    let checkCount = 0;
    this.#silenceTimer = setInterval(() => {
      checkCount += 1;
      if (checkCount >= MAX_SILENT_CHECK_COUNT) this.#reconnect();
    }, SILENCE_CHECK_INTERVAL_MS);
  }

  async #reconnect() {
    clearInterval(this.#silenceTimer);
    if (this.#socket) {
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#handlers.onClose();
    // A script cannot read the status code of a refused socket.
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const response = await fetch(`/session?${this.#query}`, { signal }).catch(() => undefined);
    if (response?.status === 401) this.#handlers.onUnauthorized();
    else setTimeout(() => this.#openSocket(), RECONNECT_DELAY_MS);
  }
}
