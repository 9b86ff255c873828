/** Reads a user's glTF from its own bytes alone. */
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { LoadingManager, type Object3D } from "three";
import dracoWasm from "three/addons/libs/draco/gltf/draco_decoder.wasm";
import dracoScript from "three/addons/libs/draco/gltf/draco_wasm_wrapper.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTFLoaderPlugin } from "three/addons/loaders/GLTFLoader.js";

const GLB_HEADER = 12; // bytes: "glTF", the version and the length

/** The parts of a glTF that are looked at before it is loaded. */
interface Contents {
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  extensionsRequired?: string[];
}

const draco = new DRACOLoader().setDecoderPath({ js: dracoScript, wasm: dracoWasm });

function outsideName(item: { uri?: string }): string | undefined {
  return item.uri?.startsWith("data:") ? undefined : item.uri;
}

function createWhiteImage(): string {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 1;
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(4).fill(255), 1), 0, 0);
  return canvas.toDataURL();
}

/** Says what is wrong with bytes that the loader would only stumble over. */
function checkContainer(bytes: ArrayBuffer): void {
  const start = new TextDecoder().decode(bytes.slice(0, 1024));
  if (bytes.byteLength === 0) throw new Error("it is empty");
  if (!start.startsWith("glTF")) {
    if (!start.trimStart().startsWith("{"))
      throw new Error("it is not a glTF file. Export the model as glTF Binary (.glb)");
  } else if (
    bytes.byteLength < GLB_HEADER ||
    bytes.byteLength < new DataView(bytes).getUint32(GLB_HEADER - 4, true)
  ) {
    throw new Error(`it is cut short, after ${bytes.byteLength} bytes`);
  }
}

/** Refuses data that lies in another file, and makes a texture that does plain white. */
function keepInside(contents: Contents, warnings: Set<string>): GLTFLoaderPlugin {
  const missing = contents.buffers?.map(outsideName).find((name) => name !== undefined);
  if (missing !== undefined)
    throw new Error(`its data is in another file, "${missing}". Export it as one .glb`);
  if (contents.extensionsRequired?.includes("KHR_texture_basisu"))
    throw new Error("its textures are KTX2. Export it with PNG, JPEG or WebP textures");

  for (const image of contents.images ?? []) {
    const name = outsideName(image);
    if (name === undefined) continue;
    warnings.add(`The texture "${name}" is not in the file, and is left out.`);
    image.uri = createWhiteImage();
  }
  return { name: "keep_inside" };
}

/** The loader checks little, so damage comes out as whatever error it happens to cause. */
function explain(cause: unknown): never {
  if (cause instanceof Error && cause.name === "Error") throw cause;
  const detail = cause instanceof Error ? cause.message : JSON.stringify(cause);
  throw new Error(`it is damaged, or is not glTF 2.0 (${detail})`, { cause });
}

export async function readGltf(file: Blob): Promise<{ scene: Object3D; warnings: string[] }> {
  const bytes = await file.arrayBuffer();
  checkContainer(bytes);
  const warnings = new Set<string>();
  const manager = new LoadingManager();
  manager.onError = () => warnings.add("Part of it could not be decoded, and is left out.");
  const { scenes, scene = scenes.at(0) } = (await new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => keepInside(parser.json as Contents, warnings))
    .parseAsync(bytes, "")
    .catch(explain)) as { scenes: Object3D[]; scene?: Object3D };
  if (!scene) throw new Error("it has no scene");
  return { scene, warnings: [...warnings] };
}
