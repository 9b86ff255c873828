// A person of boxes for three.js, 1.7 m tall and facing +Z, skinned or in rigid parts.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const side = (name, x) => [
  [`thigh.${name}`, "hips", [x, -0.05, 0], [0.12, 0.42, 0.12], [0, -0.21, 0]],
  [`shin.${name}`, `thigh.${name}`, [0, -0.42, 0.02], [0.1, 0.4, 0.1], [0, -0.2, 0]],
  [`foot.${name}`, `shin.${name}`, [0, -0.42, -0.02], [0.1, 0.08, 0.24], [0, -0.04, 0.06]],
];

// Name, parent, place on the parent, and its box's size and centre.
const BONES = [
  ["hips", "", [0, 0.97, 0], [0.3, 0.15, 0.18], [0, 0, 0]],
  ["chest", "hips", [0, 0.1, 0], [0.34, 0.4, 0.2], [0, 0.2, 0]],
  ["head", "chest", [0, 0.43, 0], [0.18, 0.2, 0.2], [0, 0.1, 0.01]],
  ...side("L", 0.1),
  ...side("R", -0.1),
];

function skin(model, bones, boxes) {
  const geometries = bones.map((bone, i) => {
    const box = boxes.get(bone).applyMatrix4(bone.matrixWorld);
    const each = (values) => Array(box.attributes.position.count).fill(values).flat();
    box.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each([i, 0, 0, 0]), 4));
    return box.setAttribute("skinWeight", new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
  });
  const mesh = new THREE.SkinnedMesh(mergeGeometries(geometries));
  model.add(mesh);
  mesh.bind(new THREE.Skeleton(bones));
}

/** Its bones are dealt out among `skins` meshes, or with 0 each carries a mesh. */
export function figure(skins = 1) {
  const model = new THREE.Group();
  const boxes = new Map();
  for (const [name, parent, place, size, center] of BONES) {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(...place);
    model.getObjectByName(parent).add(bone);
    boxes.set(bone, new THREE.BoxGeometry(...size).translate(...center));
  }
  model.updateMatrixWorld(true);
  if (skins === 0) for (const [bone, box] of boxes) bone.add(new THREE.Mesh(box));
  for (let turn = 0; turn < skins; turn++)
    skin(
      model,
      [...boxes.keys()].filter((bone, i) => i % skins === turn),
      boxes,
    );
  return model;
}

/** Where three.js would draw each vertex. */
export function verticesOf(model) {
  model.updateWorldMatrix(true, false);
  model.updateMatrixWorld(true);
  return model
    .getObjectsByProperty("isMesh", true)
    .flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
        mesh.localToWorld(mesh.getVertexPosition(i, new THREE.Vector3())),
      ),
    );
}
