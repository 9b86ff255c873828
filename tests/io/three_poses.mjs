// Plays bakes in three.js, and prints where each named node is at each time.
// Usage: node three_poses.mjs JOBS.json, which holds [{path, clip, times}]
import { readFileSync } from "node:fs";
import { AnimationClip, AnimationMixer, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

async function play({ path, clip, times }) {
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(AnimationClip.findByName(gltf.animations, clip));
  action.setLoop(LoopOnce).play().clampWhenFinished = true;
  const places = {};
  for (const time of times) {
    mixer.setTime(time);
    gltf.scene.traverse((node) => {
      // The loader changes names to suit its paths, and keeps the file's here.
      if (node.userData.name)
        (places[node.userData.name] ??= []).push(node.getWorldPosition(new Vector3()).toArray());
    });
  }
  return places;
}

const jobs = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(await Promise.all(jobs.map(play))));
