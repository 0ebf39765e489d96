export * from "./three/three.module.min.js";
