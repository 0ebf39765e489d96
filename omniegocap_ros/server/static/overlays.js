// The error radii, the occupied space and the forecast, each drawn as translucent capsules.

/** @import { Body, Point } from "./types.js" */

import { getColor, getElement } from "./dom.js";
import * as THREE from "./three.js";

const PARENTS = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19];
const MAX_CAPSULE_COUNT = 64;
const FORECAST_BONE_RADIUS_M = 0.014;
const CYLINDER_AXIS = new THREE.Vector3(0, 1, 0);

/** @typedef {{ start: Point, end: Point, radius: number }} Capsule */

/**
 * From the innermost to the outermost. Each name is a checkbox's id, and a colour.
 * @type {{ name: string, opacity: number, listCapsules: (body: Body) => Capsule[] }[]}
 */
const OVERLAYS = [
  {
    name: "forecast",
    opacity: 0.85,
    listCapsules: (body) =>
      body.forecast.flatMap((joints) =>
        joints.slice(1).map((end, index) => ({
          start: joints[PARENTS[index + 1]],
          end,
          radius: FORECAST_BONE_RADIUS_M,
        })),
      ),
  },
  {
    name: "radii",
    opacity: 0.3,
    listCapsules: (body) =>
      body.joints.map((joint, index) => ({ start: joint, end: joint, radius: body.radii[index] })),
  },
  {
    name: "space",
    opacity: 0.2,
    listCapsules: (body) =>
      body.capsule_ends.map(([start, end], index) => ({ start, end, radius: body.capsule_radii[index] })),
  },
];

export class Overlays extends THREE.Group {
  #capsuleSets = OVERLAYS.map(({ name, opacity }, index) => new CapsuleSet(getColor(name), opacity, 2 * index + 1));
  #checkboxes = OVERLAYS.map(({ name }) => getElement(name, HTMLInputElement));

  constructor() {
    super();
    this.add(...this.#capsuleSets);
  }

  /**
   * Shows the overlays whose checkboxes are checked. An offline motion has no forecast.
   * @param {Body} body
   * @param {THREE.Vector3} origin
   */
  setPose(body, origin) {
    OVERLAYS.forEach((overlay, index) => {
      const capsules = overlay.listCapsules(body);
      this.#checkboxes[index].disabled = capsules.length === 0;
      this.#capsuleSets[index].visible = this.#checkboxes[index].checked;
      if (this.#checkboxes[index].checked) this.#capsuleSets[index].setCapsules(capsules, origin);
    });
  }
}

/** Draws the union's outer surface once: the first pass writes only the depth, and the second only the colour. */
class CapsuleSet extends THREE.Group {
  /** @type {THREE.InstancedMesh[]} */
  #spheres = [];
  /** @type {THREE.InstancedMesh[]} */
  #cylinders = [];

  /**
   * @param {string} color
   * @param {number} opacity
   * @param {number} renderOrder Of the first pass.
   */
  constructor(color, opacity, renderOrder) {
    super();
    const sphereGeometry = new THREE.SphereGeometry(1, 24, 16);
    const cylinderGeometry = new THREE.CylinderGeometry(1, 1, 1, 24, 1, true);
    for (const pass of [0, 1]) {
      const material = new THREE.MeshLambertMaterial({ color, opacity, transparent: true, colorWrite: pass === 1 });
      const spheres = new THREE.InstancedMesh(sphereGeometry, material, 2 * MAX_CAPSULE_COUNT);
      const cylinders = new THREE.InstancedMesh(cylinderGeometry, material, MAX_CAPSULE_COUNT);
      for (const mesh of [spheres, cylinders]) {
        mesh.renderOrder = renderOrder + pass;
        mesh.frustumCulled = false;
        this.add(mesh);
      }
      this.#spheres.push(spheres);
      this.#cylinders.push(cylinders);
    }
  }

  /**
   * @param {Capsule[]} capsules
   * @param {THREE.Vector3} origin
   */
  setCapsules(capsules, origin) {
    const sphereMatrices = [];
    const cylinderMatrices = [];
    for (const capsule of capsules) {
      const { radius } = capsule;
      const start = new THREE.Vector3(...capsule.start).sub(origin);
      const end = new THREE.Vector3(...capsule.end).sub(origin);
      sphereMatrices.push(new THREE.Matrix4().makeScale(radius, radius, radius).setPosition(start));
      const length = start.distanceTo(end);
      if (length === 0) continue;
      sphereMatrices.push(new THREE.Matrix4().makeScale(radius, radius, radius).setPosition(end));
      const rotation = new THREE.Quaternion().setFromUnitVectors(CYLINDER_AXIS, end.clone().sub(start).normalize());
      const scale = new THREE.Vector3(radius, length, radius);
      cylinderMatrices.push(new THREE.Matrix4().compose(start.lerp(end, 0.5), rotation, scale));
    }
    for (const mesh of this.#spheres) setInstances(mesh, sphereMatrices);
    for (const mesh of this.#cylinders) setInstances(mesh, cylinderMatrices);
  }
}

/**
 * @param {THREE.InstancedMesh} mesh
 * @param {THREE.Matrix4[]} matrices
 */
function setInstances(mesh, matrices) {
  mesh.count = matrices.length;
  for (const [index, matrix] of matrices.entries()) mesh.setMatrixAt(index, matrix);
  mesh.instanceMatrix.needsUpdate = true;
}
