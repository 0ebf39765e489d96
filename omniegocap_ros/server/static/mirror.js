// The mirror in front of the wearer, with the status and the legend. It is in local-floor space, with y up.

import { getColor } from "./dom.js";
import * as THREE from "./three.js";

const WIDTH_M = 1.5;
const HEIGHT_M = 2.2;
const DISTANCE_M = 1.2;
// The mirror moves in front of the wearer again outside these limits.
const MIN_DISTANCE_M = 0.6;
const MAX_DISTANCE_M = 2.2;
const MAX_LATERAL_OFFSET_M = 0.6;
const MAX_YAW_RAD = 1.1;

const PIXELS_PER_METRE = 512;
const MARGIN_PX = 40;
const LEGEND_Y_PX = 60;
const WARNING_TEXT = { topPx: 110, sizePx: 22 }; // above the reflection
const STATUS_TEXT = { topPx: 320, sizePx: 42 }; // at eye height, in place of the reflection

export class Mirror extends THREE.Mesh {
  /** The reflection in the mirror's plane. */
  reflection = new THREE.Matrix4();
  #isPlaced = false;
  #context;
  #texture;

  constructor() {
    const canvas = document.createElement("canvas");
    canvas.width = WIDTH_M * PIXELS_PER_METRE;
    canvas.height = HEIGHT_M * PIXELS_PER_METRE;
    const texture = new THREE.CanvasTexture(canvas);
    texture.colorSpace = THREE.SRGBColorSpace;
    // It is drawn first and without depth, so the reflection behind it stays visible.
    super(
      new THREE.PlaneGeometry(WIDTH_M, HEIGHT_M).translate(0, HEIGHT_M / 2, 0),
      new THREE.MeshBasicMaterial({ map: texture, depthWrite: false }),
    );
    this.renderOrder = -1;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#texture = texture;
  }

  /**
   * Keeps the mirror in the wearer's view.
   * @param {XRRigidTransform} head
   */
  followHead(head) {
    const position = new THREE.Vector3().copy(head.position).setY(0);
    const { x, y, z, w } = head.orientation;
    // The right axis stays horizontal when the wearer looks down.
    const right = new THREE.Vector3(1, 0, 0).applyQuaternion(new THREE.Quaternion(x, y, z, w));
    const yaw = Math.atan2(-right.z, right.x);
    const offset = this.worldToLocal(position.clone());
    const isInView =
      offset.z > MIN_DISTANCE_M &&
      offset.z < MAX_DISTANCE_M &&
      Math.abs(offset.x) < MAX_LATERAL_OFFSET_M &&
      Math.cos(yaw - this.rotation.y) > Math.cos(MAX_YAW_RAD);
    if (this.#isPlaced && isInView) return;
    this.#isPlaced = true;
    this.rotation.y = yaw;
    this.position.copy(position);
    this.translateZ(-DISTANCE_M).updateMatrixWorld();
    const flip = new THREE.Matrix4().makeScale(1, 1, -1);
    this.reflection.copy(this.matrixWorld).multiply(flip).multiply(this.matrixWorld.clone().invert());
  }

  /**
   * @param {boolean} hasBody
   * @param {string} text
   */
  showStatus(hasBody, text) {
    const context = this.#context;
    const { width, height } = context.canvas;
    context.fillStyle = getColor("background");
    context.fillRect(0, 0, width, height);
    context.strokeStyle = getColor("grid");
    context.lineWidth = 16;
    context.strokeRect(0, 0, width, height);

    context.textAlign = "center";
    context.font = "bold 34px sans-serif";
    context.fillStyle = getColor("seen");
    context.fillText("● Seen", width / 3, LEGEND_Y_PX);
    context.fillStyle = getColor("inferred");
    context.fillText("● Inferred", (2 * width) / 3, LEGEND_Y_PX);

    const { topPx, sizePx } = hasBody ? WARNING_TEXT : STATUS_TEXT;
    context.font = `${sizePx}px sans-serif`;
    context.fillStyle = getColor("text");
    for (const [index, line] of wrapText(context, text, width - 2 * MARGIN_PX).entries()) {
      context.fillText(line, width / 2, topPx + 1.25 * sizePx * index);
    }
    this.#texture.needsUpdate = true;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} maxWidthPx
 */
function wrapText(context, text, maxWidthPx) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = `${lines.at(-1)} ${word}`.trim();
    if (context.measureText(line).width > maxWidthPx) lines.push(word);
    else lines[lines.length - 1] = line;
  }
  return lines;
}
