// Reads the poses and buttons of an XR frame.

/** @import { HandInput, PageMessage } from "./types.js" */

const DECIMAL_SCALE = 1e6;

/**
 * Returns a frame message, or a loss message if the headset's pose is not measured.
 * @param {number} timeMs The frame's time, on the clock of `performance.now`.
 * @param {XRFrame} frame
 * @param {XRReferenceSpace} space
 * @returns {PageMessage}
 */
export function captureFrame(timeMs, frame, space) {
  const visibilityLoss = findVisibilityLoss(frame.session);
  if (visibilityLoss) return visibilityLoss;
  const head = readPose(frame.getViewerPose(space));
  if (!head) return { type: "loss", reason: "emulated" };
  return {
    type: "frame",
    time: timeMs / 1000,
    head,
    left: readHand(frame, space, "left"),
    right: readHand(frame, space, "right"),
  };
}

/**
 * @param {XRSession} session
 * @returns {PageMessage | undefined}
 */
export function findVisibilityLoss(session) {
  if (session.visibilityState === "visible") return undefined;
  return { type: "loss", reason: session.visibilityState === "hidden" ? "hidden" : "blurred" };
}

/**
 * @param {XRFrame} frame
 * @param {XRReferenceSpace} space
 * @param {XRHandedness} handedness
 */
function readHand(frame, space, handedness) {
  /** @type {HandInput} */
  const input = {};
  for (const source of frame.session.inputSources) {
    if (source.handedness !== handedness) continue;
    if (source.hand) {
      const joints = Array.from(source.hand.values(), (joint) => readPose(frame.getJointPose?.(joint, space)));
      if (joints.every((pose) => pose !== undefined)) input.joints = joints;
    } else if (isController(source) && source.gripSpace) {
      // IWER flags every result of `getPose` as emulated, even this identity pose, so its flag has no meaning.
      const isFlagAlwaysSet = frame.getPose(space, space)?.emulatedPosition;
      input.grip = readPose(frame.getPose(source.gripSpace, space), isFlagAlwaysSet);
      if (source.gamepad?.mapping === "xr-standard") {
        input.buttons = source.gamepad.buttons.map((button) => button.value);
        input.axes = source.gamepad.axes.map((value) => value ?? 0);
      }
    }
  }
  return input;
}

/**
 * Excludes the transient pointer of a pinch, and a hand whose joints the user has not permitted.
 * @param {XRInputSource} source
 */
function isController(source) {
  const isHand = source.profiles.some((profile) => profile.startsWith("generic-hand"));
  return source.targetRayMode === "tracked-pointer" && !isHand;
}

/**
 * Returns x y z qx qy qz qw, or undefined if the position is not measured.
 * @param {XRPose | null | undefined} pose
 * @param {boolean} acceptsEmulatedPosition
 */
function readPose(pose, acceptsEmulatedPosition = false) {
  if (!pose || (pose.emulatedPosition && !acceptsEmulatedPosition)) return undefined;
  const { position, orientation } = pose.transform;
  const values = [position.x, position.y, position.z, orientation.x, orientation.y, orientation.z, orientation.w];
  return values.map((value) => Math.round(value * DECIMAL_SCALE) / DECIMAL_SCALE);
}
