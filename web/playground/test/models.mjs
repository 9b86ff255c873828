// Files to drop: the puppet of the command's tests, as a GLB and in altered forms.
import { execFileSync } from "node:child_process";

import { ROOT } from "./browser.mjs";

const SCRIPT = `
import base64, io, pathlib, PIL.Image, puppet
image = io.BytesIO()
PIL.Image.new("RGB", (2, 2), "red").save(image, "PNG")
print(base64.b64encode(image.getvalue()).decode(), flush=True)
class Output:
    write_text = print
puppet.write_puppet(Output)
`;
const [RED, PUPPET] = execFileSync("/usr/bin/python3", ["-Bc", SCRIPT], { cwd: `${ROOT}tests/cli` })
  .toString()
  .split("\n");

function chunk(type, bytes, filler) {
  const padded = Buffer.alloc(4 * Math.ceil(bytes.length / 4), filler);
  bytes.copy(padded);
  return Buffer.concat([
    Buffer.from(Uint32Array.of(padded.length).buffer),
    Buffer.from(type),
    padded,
  ]);
}

/** The puppet with a red texture inside it. `alter` may change its JSON. */
export function puppet(alter = () => {}) {
  const json = JSON.parse(PUPPET);
  const shape = Buffer.from(json.buffers[0].uri.split(",")[1], "base64");
  const image = Buffer.from(RED, "base64");
  const view = { buffer: 0, byteOffset: shape.length, byteLength: image.length };
  json.buffers = [{ byteLength: shape.length + image.length }];
  json.images = [{ bufferView: json.bufferViews.push(view) - 1, mimeType: "image/png" }];
  json.textures = [{ source: 0 }];
  json.materials = [
    { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } },
  ];
  json.meshes[0].primitives[0].material = 0;
  alter(json);

  const chunks = Buffer.concat([
    chunk("JSON", Buffer.from(JSON.stringify(json)), " "),
    chunk("BIN\0", Buffer.concat([shape, image]), 0),
  ]);
  const header = Buffer.from(Uint32Array.of(2, 12 + chunks.length).buffer);
  return Buffer.concat([Buffer.from("glTF"), header, chunks]);
}

/** With a copy of its shape that no bone moves, sunk far below its feet. */
export function puppetWithStray() {
  return puppet(({ nodes, meshes, scenes }) => {
    const [{ attributes, indices }] = meshes[0].primitives;
    const primitives = [{ attributes: { POSITION: attributes.POSITION }, indices }];
    const mesh = meshes.push({ primitives }) - 1;
    scenes[0].nodes.push(nodes.push({ name: "Plinth", mesh, translation: [0, -1.5, 0] }) - 1);
  });
}

/** The same shape, with no skeleton. */
export function statue() {
  return puppet((json) => {
    json.nodes = [{ mesh: 0 }];
    json.scenes = [{ nodes: [0] }];
    json.skins = json.animations = undefined;
  });
}

/** The same bones, in one chain with no limbs. */
export function worm() {
  return puppet(({ nodes, skins: [{ joints }] }) => {
    for (const node of joints)
      nodes[node] = { translation: [0, 10, 0], children: node < joints.length ? [node + 1] : [] };
  });
}
