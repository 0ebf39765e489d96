// Installs IWER's Quest 3 before the page loads. The test controls the page's clock and its display frames.

const device = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: false });
device.installRuntime({ forceInstall: true });
delete globalThis.XRWebGLBinding; // Chromium's own class rejects an emulated session

let timeMs = 0;
let frameCallbacks = [];
performance.now = () => timeMs;
globalThis.requestAnimationFrame = (callback) => frameCallbacks.push(callback);
globalThis.cancelAnimationFrame = () => {};

// Software rendering is slow, so only the frames of screenshots are drawn.
let isDrawing = true;
for (const name of ["drawElements", "drawElementsInstanced", "drawArrays", "clear"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...parameters) {
    if (isDrawing) draw.apply(this, parameters);
  };
}

const sockets = [];
globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
  }
};

function setPose(target, pose) {
  target.position.set(...pose.slice(0, 3));
  target.quaternion.set(...pose.slice(3));
}

const getViewerPose = XRFrame.prototype.getViewerPose;
XRFrame.prototype.getViewerPose = function (space) {
  const pose = getViewerPose.call(this, space);
  // IWER cannot emulate lost positional tracking.
  return pose && Object.defineProperty(pose, "emulatedPosition", { value: globalThis.headset.isPositionEmulated });
};

globalThis.headset = {
  device,
  sockets,
  isPositionEmulated: false,

  /** Returns the column-major matrix from the wrist or the grip to the target ray, whose pose IWER takes. */
  getRayOffset(side) {
    const space =
      device.primaryInputMode === "hand"
        ? device.hands[side].inputSource.hand.get("wrist")
        : device.controllers[side].inputSource.gripSpace;
    return Array.from(space[IWER.P_SPACE].offsetMatrix);
  },

  runFrame({ time, head, rays, draw }) {
    timeMs = time * 1000;
    isDrawing = draw;
    if (head) setPose(device, head);
    const inputs = device.primaryInputMode === "hand" ? device.hands : device.controllers;
    for (const [side, ray] of Object.entries(rays)) {
      inputs[side].connected = ray !== null;
      if (ray) setPose(inputs[side], ray);
    }
    const callbacks = frameCallbacks;
    frameCallbacks = [];
    for (const callback of callbacks) callback(timeMs);
  },
};
