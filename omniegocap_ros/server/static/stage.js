// The 3D scene. On a screen it is seen through an orbiting camera, and in a headset through the mirror.

/** @import { Body, Point } from "./types.js" */

import { getColor, getElement } from "./dom.js";
import { Mannequin } from "./mannequin.js";
import { Mirror } from "./mirror.js";
import { OrbitCamera } from "./orbit-camera.js";
import { Overlays } from "./overlays.js";
import * as THREE from "./three.js";

/** @typedef {(timeMs: number, frame: XRFrame, space: XRReferenceSpace) => void} FrameCallback */

const FLOOR_SIZE_M = 6;
const GRID_SPACING_M = 0.5;
const CAMERA_TARGET_HEIGHT_M = 0.85;
const CAMERA_AZIMUTH_RAD = 2.3; // about the vertical, from directly behind the wearer
const CAMERA_SMOOTHING = 0.15; // the fraction of the distance to the wearer that the camera covers in each frame
const MAX_SMOOTHED_DISTANCE_M = 1;
const CLOUD_POINT_SIZE_M = 0.02;
// From the body's axes (x forward, y left, z up) to WebXR's (x right, y up, z backward).
const R_XR_ROS = new THREE.Matrix4().makeBasis(
  new THREE.Vector3(0, 0, -1),
  new THREE.Vector3(-1, 0, 0),
  new THREE.Vector3(0, 1, 0),
);

export class Stage {
  mirror = new Mirror();
  #canvas = getElement("scene", HTMLCanvasElement);
  #renderer = new THREE.WebGLRenderer({ canvas: this.#canvas, antialias: true, alpha: true });
  #camera = new OrbitCamera(this.#canvas, () => this.#requestRender());
  #headsetCamera = new THREE.PerspectiveCamera(70, 1, 0.05, 50);
  #scene = new THREE.Scene();
  #world = new THREE.Group(); // on the body's axes
  #figure = new THREE.Group();
  #floor = createFloor();
  #overlays = new Overlays();
  #light = new THREE.DirectionalLight(0xffffff, 2);
  #origin = new THREE.Vector3();
  #isCameraPlaced = false;
  #isRenderPending = false;
  /** @type {Body | undefined} */
  #body;
  #mannequin;

  /** @param {string} token */
  constructor(token) {
    this.#mannequin = new Mannequin(token, () => this.#requestRender());
    this.#figure.add(this.#mannequin, this.#overlays);
    this.#world.matrixAutoUpdate = false;
    this.#world.add(this.#figure, this.#floor);
    const skyLight = new THREE.HemisphereLight(0xffffff, getColor("grid"), 1.2);
    this.#scene.add(this.#world, this.mirror, this.#light, skyLight);
    this.#renderer.xr.enabled = true;
    this.#renderer.xr.setReferenceSpaceType("local-floor");
    this.#renderer.xr.addEventListener("sessionend", () => {
      this.#renderer.setAnimationLoop(null);
      this.#resizeCanvas();
    });
    addEventListener("resize", () => this.#resizeCanvas());
    getElement("controls", HTMLElement).addEventListener("change", () => this.showBody(this.#body));
    this.#resizeCanvas();
    this.showBody(undefined);
  }

  /**
   * @param {Point} origin Subtracted from the bodies' positions.
   * @param {Float32Array} cloudPoints Relative to `origin`.
   */
  setEnvironment(origin, cloudPoints) {
    this.#origin.fromArray(origin);
    const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(cloudPoints, 3));
    const material = new THREE.PointsMaterial({ color: getColor("grid"), size: CLOUD_POINT_SIZE_M });
    this.#world.add(new THREE.Points(geometry, material));
  }

  /** @param {Body | undefined} body Undefined hides the body. */
  showBody(body) {
    this.#body = body;
    this.#figure.visible = body !== undefined;
    if (body) {
      this.#mannequin.setPose(body, this.#origin);
      this.#overlays.setPose(body, this.#origin);
      const [x, y] = body.joints[0];
      const groundPoint = new THREE.Vector3(x, y, body.ground).sub(this.#origin);
      // The grid moves in whole cells, so that it appears fixed.
      this.#floor.position.copy(groundPoint).divideScalar(GRID_SPACING_M).round().multiplyScalar(GRID_SPACING_M);
      this.#floor.position.z = groundPoint.z;
      this.#aimCamera(body, groundPoint);
    }
    this.#requestRender();
  }

  /**
   * Presents the mirror in `session`, and returns its local-floor space.
   * @param {XRSession} session
   * @param {FrameCallback} onFrame Called before each frame is drawn.
   */
  async enterSession(session, onFrame) {
    await this.#renderer.xr.setSession(session);
    const space = /** @type {XRReferenceSpace} */ (this.#renderer.xr.getReferenceSpace());
    this.#renderer.setAnimationLoop((timeMs, frame) => {
      if (!frame) return;
      onFrame(timeMs, frame, space);
      const head = frame.getViewerPose(space);
      if (head) this.mirror.followHead(head.transform);
      this.#world.matrix.multiplyMatrices(this.mirror.reflection, R_XR_ROS);
      this.#renderScene(this.#headsetCamera, this.mirror.quaternion);
    });
    return space;
  }

  /**
   * @param {Body} body
   * @param {THREE.Vector3} groundPoint
   */
  #aimCamera(body, groundPoint) {
    const target = groundPoint.clone().applyMatrix4(R_XR_ROS);
    target.y += CAMERA_TARGET_HEIGHT_M;
    if (!this.#isCameraPlaced) {
      this.#isCameraPlaced = true;
      const forward = new THREE.Vector3(1, 0, 0).applyQuaternion(new THREE.Quaternion(...body.quaternions[0]));
      this.#camera.orbit.theta = Math.atan2(forward.y, forward.x) + CAMERA_AZIMUTH_RAD;
      this.#camera.target.copy(target);
    } else if (getElement("follow", HTMLInputElement).checked) {
      const isNear = this.#camera.target.distanceTo(target) < MAX_SMOOTHED_DISTANCE_M;
      this.#camera.target.lerp(target, isNear ? CAMERA_SMOOTHING : 1);
    }
  }

  #resizeCanvas() {
    if (this.#renderer.xr.isPresenting) return;
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.#camera.aspect = innerWidth / innerHeight;
    this.#camera.updateProjectionMatrix();
    this.#requestRender();
  }

  /** Draws the screen's view once, at the next display frame. */
  #requestRender() {
    if (this.#isRenderPending) return;
    this.#isRenderPending = true;
    requestAnimationFrame(() => {
      this.#isRenderPending = false;
      if (this.#renderer.xr.isPresenting) return;
      this.#camera.updatePose();
      this.#world.matrix.copy(R_XR_ROS);
      this.#renderScene(this.#camera, this.#camera.quaternion);
    });
  }

  /**
   * @param {THREE.Camera} camera
   * @param {THREE.Quaternion} viewRotation The light is above and to the left of this view.
   */
  #renderScene(camera, viewRotation) {
    const isHeadset = camera === this.#headsetCamera;
    this.mirror.visible = isHeadset;
    this.#floor.visible = !isHeadset;
    this.#light.position.set(-0.5, 0.6, 0.7).applyQuaternion(viewRotation);
    this.#world.matrixWorldNeedsUpdate = true;
    this.#renderer.render(this.#scene, camera);
  }
}

/** Returns a grid in the x-y plane. */
function createFloor() {
  const material = new THREE.MeshBasicMaterial({ color: getColor("floor"), depthWrite: false });
  const plane = new THREE.Mesh(new THREE.PlaneGeometry(FLOOR_SIZE_M, FLOOR_SIZE_M), material);
  plane.renderOrder = -1;
  const grid = new THREE.GridHelper(FLOOR_SIZE_M, FLOOR_SIZE_M / GRID_SPACING_M, getColor("grid"), getColor("grid"));
  return new THREE.Group().add(plane, grid.rotateX(Math.PI / 2));
}
