/** Makes a body of a model: amble finds its legs, and its meshes become surfaces on its bones. */
import type { Amble, Rig } from "amble";
import { rigFromModel } from "amble/three";
import {
  type BufferGeometry,
  Color,
  type Material,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  NoColorSpace,
  type Object3D,
  SkinnedMesh,
  type Texture,
  Vector2,
  Vector3,
} from "three";

import { type Body, createBody, designFromParts, Lists, type Surface } from "../play/body.ts";
import { rowsOf } from "../play/matrices.ts";
import { readGltf } from "./gltf.ts";

const PLAUSIBLE_HEIGHT = 1.5; // metres, for a model whose own size is not
const BLENDED_CUTOFF = 0.5; // nothing is blended, so paint that is would be cut out here
const USUAL_ROUGHNESS = 0.7; // where a map would have given it

/** An unlit material has only some of these. */
type Paint = Material & Partial<MeshStandardMaterial>;

/** The entries of a pose: each is a bone, and a matrix from a mesh to that bone. */
class Bindings {
  readonly bones: number[] = [];
  readonly matrices: Float32Array[] = [];
  private readonly known = new Map<string, number>();

  constructor(private readonly nodes: readonly Object3D[]) {}

  /** What is not a bone rides on the nearest above it that is. */
  add(node: Object3D, meshToNode: Matrix4): number {
    let carrier: Object3D | null = node;
    while (carrier && !this.nodes.includes(carrier)) carrier = carrier.parent;
    carrier ??= this.nodes[0];
    const toCarrier = carrier.matrixWorld.clone().invert().multiply(node.matrixWorld);
    const matrix = rowsOf(carrier === node ? meshToNode : toCarrier.multiply(meshToNode));
    const bone = this.nodes.indexOf(carrier);
    const key = `${bone} ${matrix.join()}`;
    const entry = this.known.get(key) ?? this.bones.length;
    this.known.set(key, entry);
    this.bones[entry] = bone;
    this.matrices[entry] = matrix;
    return entry;
  }
}

function addInfluences(lists: Lists, mesh: Mesh, bindings: Bindings): void {
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!(mesh.geometry.hasAttribute("skinIndex") && mesh instanceof SkinnedMesh)) {
    const entry = bindings.add(mesh, new Matrix4());
    for (let i = 0; i < position.count; i++) {
      lists.entries.push(entry, 0, 0, 0);
      lists.weights.push(1, 0, 0, 0);
    }
    return;
  }
  const { bones, boneInverses } = mesh.skeleton;
  const entries: number[] = []; // only of bones that move a vertex
  const entryOf = (bone: number) =>
    (entries[bone] ??= bindings.add(
      bones[bone],
      boneInverses[bone].clone().multiply(mesh.bindMatrix),
    ));
  for (let i = 0; i < 4 * position.count; i++) {
    const weight = skinWeight.getComponent(i >> 2, i & 3);
    const bone = weight > 0 ? skinIndex.getComponent(i >> 2, i & 3) : undefined;
    if (bone !== undefined && bone >= bones.length)
      throw new Error(`mesh "${mesh.name}" uses joint ${bone} of a skin that has ${bones.length}`);
    lists.entries.push(bone === undefined ? 0 : entryOf(bone));
    lists.weights.push(weight);
  }
}

function addPaint(lists: Lists, geometry: BufferGeometry, paint: Paint): void {
  const { position, color: dye } = geometry.attributes;
  const isDyed = geometry.hasAttribute("color");
  const metallic = paint.metalnessMap ? 0 : (paint.metalness ?? 0);
  const roughness = paint.roughnessMap ? USUAL_ROUGHNESS : (paint.roughness ?? 1);
  const glow = paint.emissiveMap ? 0 : Math.min(Math.max(0, ...(paint.emissive ?? [])), 1);
  const color = new Color();
  for (let i = 0; i < position.count; i++) {
    if (isDyed) color.fromBufferAttribute(dye, i);
    else color.setScalar(1);
    if (paint.color) color.multiply(paint.color);
    lists.colors.push(...color.convertLinearToSRGB());
    lists.materials.push(metallic, roughness, glow);
  }
}

function addPlacesOnMap(uvs: number[], geometry: BufferGeometry, map: Texture): void {
  const name = map.channel > 0 ? `uv${map.channel}` : "uv";
  const given = geometry.hasAttribute(name) && geometry.attributes[name];
  const uv = new Vector2();
  map.updateMatrix();
  for (let i = 0; i < geometry.attributes.position.count; i++) {
    if (given) uv.set(given.getX(i), given.getY(i)).applyMatrix3(map.matrix);
    uvs.push(uv.x, uv.y);
  }
}

function addShape(lists: Lists, { index, attributes }: BufferGeometry): void {
  const { position, normal } = attributes;
  const corners = index?.count ?? position.count;
  for (let i = 0; i < corners - (corners % 3); i++)
    lists.indices.push(lists.vertexCount + (index?.getX(i) ?? i));
  const vector = new Vector3();
  for (let i = 0; i < position.count; i++) {
    lists.positions.push(...vector.fromBufferAttribute(position, i));
    lists.normals.push(...vector.fromBufferAttribute(normal, i));
  }
}

function cutoffOf(paint: Paint): number {
  return paint.transparent ? BLENDED_CUTOFF : paint.alphaTest;
}

/** Meshes that share a texture, or have none. */
function joinMeshes(meshes: Mesh[], bindings: Bindings): Surface {
  const lists = new Lists();
  const uvs: number[] = [];
  const paint = meshes[0].material as Paint;
  for (const mesh of meshes) {
    if (!mesh.geometry.hasAttribute("normal")) {
      if (mesh.geometry.index) mesh.geometry = mesh.geometry.toNonIndexed();
      mesh.geometry.computeVertexNormals();
    }
    addShape(lists, mesh.geometry);
    addPaint(lists, mesh.geometry, mesh.material as Paint);
    addInfluences(lists, mesh, bindings);
    if (paint.map) addPlacesOnMap(uvs, mesh.geometry, paint.map);
  }
  const surface = { ...lists.finish(), isTwoSided: true };
  if (!paint.map) return surface;
  paint.map.colorSpace = NoColorSpace; // the shader decodes it
  return {
    ...surface,
    paint: { map: paint.map, uvs: new Float32Array(uvs), cutoff: cutoffOf(paint) },
  };
}

/** A rigid mesh that the rig does not carry, such as a plinth. */
function isStray(mesh: Mesh, rig: Rig, bones: Object3D[]): boolean {
  const bone = bones.indexOf(bones.includes(mesh) ? mesh : (mesh.parent ?? mesh));
  return !(mesh instanceof SkinnedMesh) && rig.bones[bone].joint < 0;
}

function shownMeshes(scene: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  scene.traverseVisible((node) => {
    if (node instanceof Mesh) meshes.push(node as Mesh);
  });
  return meshes.filter((mesh) => mesh.geometry.hasAttribute("position"));
}

function groupMeshes(meshes: Mesh[]): Mesh[][] {
  const groups = new Map<string, Mesh[]>();
  for (const mesh of meshes) {
    const paint = mesh.material as Paint;
    const key = paint.map ? `${paint.map.id} ${cutoffOf(paint)}` : "plain";
    groups.set(key, [...(groups.get(key) ?? []), mesh]);
  }
  return [...groups.values()];
}

export async function readBody(
  amble: Amble,
  file: File,
): Promise<{ body: Body; warnings: string[] }> {
  const { scene, warnings } = await readGltf(file);
  scene.updateMatrixWorld(true);
  const { rig, bones } = rigFromModel(amble, scene);
  try {
    const isImplausible = rig.findings.some((finding) => finding.isAboutSize);
    for (const { text, isWarning, isAboutSize } of rig.findings)
      if (isWarning && !isAboutSize) warnings.push(text);

    const shown = shownMeshes(scene);
    const strays = shown.filter((mesh) => isStray(mesh, rig, bones));
    for (const { name } of strays)
      warnings.push(`The mesh "${name}" is left out: no bone moves it.`);
    const carried = shown.filter((mesh) => !strays.includes(mesh));

    const bindings = new Bindings(bones);
    const surfaces = groupMeshes(carried).map((meshes) => joinMeshes(meshes, bindings));
    const { bones: entries, matrices: inverseBinds } = bindings;
    const design =
      surfaces.length === 0
        ? designFromParts(amble, rig)
        : {
            rig,
            surfaces,
            pose: { space: "skinning", ofBones: true, entries, inverseBinds } as const,
            joints: entries.map((bone) => rig.bones[bone].joint),
          };
    const height = isImplausible ? PLAUSIBLE_HEIGHT : rig.height;
    return { body: createBody(amble, { ...design, name: file.name, height }), warnings };
  } catch (error) {
    rig.dispose();
    throw error;
  }
}
