// The timeline of a recorded motion.

/** @import { Stage } from "./stage.js" */
/** @import { Body, RecordedSession } from "./types.js" */

import { getElement, showText } from "./dom.js";

const FRAME_PERIOD_MS = 1000 / 30;
const MAX_CACHED_BLOCK_COUNT = 32;
const MAX_SKIPPED_FRAME_COUNT = 10; // on a slow computer, or after the tab was hidden

/**
 * @param {Stage} stage
 * @param {RecordedSession} session
 */
export async function startPlayback(stage, session) {
  const playCheckbox = getElement("play", HTMLInputElement);
  const slider = getElement("frame", HTMLInputElement);
  slider.max = String(session.frame_count - 1);
  getElement("timeline", HTMLElement).hidden = false;
  showText("status", "");
  const cloud = await (await fetch("/cloud")).arrayBuffer();
  stage.setEnvironment(session.origin, new Float32Array(cloud));

  const frames = new FrameCache(session);
  let shownIndex = -1;
  let frameTimeMs = performance.now();
  while (true) {
    const frameIndex = slider.valueAsNumber;
    if (frameIndex !== shownIndex) {
      const body = await frames.loadFrame(frameIndex).catch(() => undefined);
      if (!body) return showText("notice", "The viewer's server has stopped.");
      stage.showBody(body);
      getElement("time", HTMLOutputElement).value = `${(body.stamp - session.first_stamp).toFixed(2)} s`;
      shownIndex = frameIndex;
    }
    const nowMs = await new Promise(requestAnimationFrame);
    const elapsedFrameCount = Math.max(0, Math.floor((nowMs - frameTimeMs) / FRAME_PERIOD_MS));
    frameTimeMs += elapsedFrameCount * FRAME_PERIOD_MS;
    if (playCheckbox.checked && !slider.matches(":active")) {
      const step = Math.min(elapsedFrameCount, MAX_SKIPPED_FRAME_COUNT);
      slider.valueAsNumber = (slider.valueAsNumber + step) % session.frame_count;
    }
  }
}

class FrameCache {
  /** @type {Map<number, Promise<Body[]>>} */
  #blocks = new Map();
  #session;

  /** @param {RecordedSession} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * Returns one frame, and prefetches the block after it.
   * @param {number} frameIndex
   */
  async loadFrame(frameIndex) {
    const blockIndex = Math.floor(frameIndex / this.#session.block_frame_count);
    if (this.#blocks.size > MAX_CACHED_BLOCK_COUNT) this.#blocks.clear();
    const block = this.#loadBlock(blockIndex);
    this.#loadBlock(blockIndex + 1).catch(() => undefined);
    return (await block)[frameIndex % this.#session.block_frame_count];
  }

  /** @param {number} blockIndex */
  #loadBlock(blockIndex) {
    const block = this.#blocks.get(blockIndex) ?? fetch(`/blocks/${blockIndex}`).then((response) => response.json());
    this.#blocks.set(blockIndex, block);
    return block;
  }
}
