// A camera that orbits a target: dragging rotates it, and the wheel zooms.

import * as THREE from "./three.js";

const RADIANS_PER_PIXEL = 0.008;
const ZOOM_PER_WHEEL_PIXEL = 0.001;
const MIN_DISTANCE_M = 1;
const MAX_DISTANCE_M = 60;
const MAX_POLAR_ANGLE_RAD = 1.7;

export class OrbitCamera extends THREE.PerspectiveCamera {
  target = new THREE.Vector3(0, 0.9, 0);
  orbit = new THREE.Spherical(4.2, 1.33, 2.3);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onChange
   */
  constructor(canvas, onChange) {
    super(35, 1, 0.05, 200);
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) return;
      this.orbit.theta -= event.movementX * RADIANS_PER_PIXEL;
      this.orbit.phi = Math.min(this.orbit.phi - event.movementY * RADIANS_PER_PIXEL, MAX_POLAR_ANGLE_RAD);
      this.orbit.makeSafe();
      onChange();
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        const distance = this.orbit.radius * Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL);
        this.orbit.radius = THREE.MathUtils.clamp(distance, MIN_DISTANCE_M, MAX_DISTANCE_M);
        onChange();
      },
      { passive: true },
    );
  }

  updatePose() {
    this.position.setFromSpherical(this.orbit).add(this.target);
    this.lookAt(this.target);
  }
}
