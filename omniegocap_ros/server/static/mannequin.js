// The skinned body mesh, coloured by which parts are seen.

/** @import { Body } from "./types.js" */

import { getColor } from "./dom.js";
import * as THREE from "./three.js";

const JOINT_COUNT = 22;
const JOINTS_PER_VERTEX = 4;
const MAX_BETA_CHANGE = 0.1; // a larger change of any shape coefficient loads another mesh
const MIN_RELOAD_INTERVAL_MS = 1000;

export class Mannequin extends THREE.SkinnedMesh {
  /** @type {number[] | undefined} */
  #betas;
  /** @type {Body | undefined} */
  #body;
  #seenKey = "";
  #isLoading = false;
  #token;
  #onLoad;

  /**
   * @param {string} token
   * @param {() => void} onLoad Called when the mesh has changed.
   */
  constructor(token, onLoad) {
    super(new THREE.BufferGeometry(), new THREE.MeshLambertMaterial({ vertexColors: true }));
    this.#token = token;
    this.#onLoad = onLoad;
    this.visible = false;
    this.frustumCulled = false;
    // The bones are outside the scene, so their matrices are in this mesh's frame, also in the mirror.
    this.bindMode = THREE.DetachedBindMode;
    const bones = Array.from({ length: JOINT_COUNT }, () => new THREE.Bone());
    this.bind(new THREE.Skeleton(bones), new THREE.Matrix4());
  }

  /**
   * @param {Body} body
   * @param {THREE.Vector3} origin Subtracted from the body's positions.
   */
  setPose(body, origin) {
    this.#body = body;
    this.skeleton.bones.forEach((bone, joint) => {
      bone.position.fromArray(body.joints[joint]).sub(origin);
      bone.quaternion.fromArray(body.quaternions[joint]).normalize();
      bone.updateMatrixWorld();
    });
    this.#updateColors();
    const isShapeCurrent = this.#betas?.every((beta, index) => Math.abs(beta - body.betas[index]) < MAX_BETA_CHANGE);
    if (!isShapeCurrent && !this.#isLoading) {
      this.#isLoading = true;
      this.#loadMesh(body.betas)
        .catch(console.warn)
        .then(() => setTimeout(() => (this.#isLoading = false), MIN_RELOAD_INTERVAL_MS));
    }
  }

  /**
   * Reads the arrays of `make_mesh_response` in server/page.py.
   * @param {number[]} betas
   */
  async #loadMesh(betas) {
    const response = await fetch(`/mesh?${new URLSearchParams({ token: this.#token, betas: betas.join() })}`);
    if (!response.ok) throw new Error(await response.text());
    const buffer = await response.arrayBuffer();
    const counts = new Uint32Array(buffer, 0, 2);
    const [vertexCount, faceCount] = counts;
    const joints = new Float32Array(buffer, getEndOffset(counts), 3 * JOINT_COUNT);
    const vertices = new Float32Array(buffer, getEndOffset(joints), 3 * vertexCount);
    const skinWeights = new Float32Array(buffer, getEndOffset(vertices), JOINTS_PER_VERTEX * vertexCount);
    const skinIndices = new Uint16Array(buffer, getEndOffset(skinWeights), JOINTS_PER_VERTEX * vertexCount);
    const faces = new Uint16Array(buffer, getEndOffset(skinIndices), 3 * faceCount);

    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry()
      .setIndex(new THREE.BufferAttribute(faces, 1))
      .setAttribute("position", new THREE.BufferAttribute(vertices, 3))
      .setAttribute("skinWeight", new THREE.BufferAttribute(skinWeights, JOINTS_PER_VERTEX))
      .setAttribute("skinIndex", new THREE.BufferAttribute(skinIndices, JOINTS_PER_VERTEX))
      .setAttribute("color", new THREE.BufferAttribute(new Float32Array(3 * vertexCount), 3));
    this.geometry.computeVertexNormals();
    this.skeleton.boneInverses.forEach((matrix, joint) => {
      matrix.makeTranslation(new THREE.Vector3().fromArray(joints, 3 * joint).negate());
    });
    this.#betas = betas;
    this.#seenKey = "";
    this.#updateColors();
    this.visible = true;
    this.#onLoad();
  }

  #updateColors() {
    const seen = this.#body?.seen;
    if (!this.#betas || !seen || seen.join() === this.#seenKey) return;
    this.#seenKey = seen.join();
    const { color, skinIndex, skinWeight } = this.geometry.attributes;
    const seenColor = new THREE.Color(getColor("seen"));
    const inferredColor = new THREE.Color(getColor("inferred"));
    const blend = new THREE.Color();
    for (let vertex = 0; vertex < color.count; vertex++) {
      let seenWeight = 0;
      for (let index = JOINTS_PER_VERTEX * vertex; index < JOINTS_PER_VERTEX * (vertex + 1); index++) {
        if (seen[skinIndex.array[index]]) seenWeight += skinWeight.array[index];
      }
      blend.lerpColors(inferredColor, seenColor, seenWeight);
      color.setXYZ(vertex, blend.r, blend.g, blend.b);
    }
    color.needsUpdate = true;
  }
}

/** @param {ArrayBufferView} array */
function getEndOffset(array) {
  return array.byteOffset + array.byteLength;
}
