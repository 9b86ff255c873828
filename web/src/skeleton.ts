/** Hands a caller's skeleton over to the search for legs. */
import { structs } from "./abi.js";
import * as check from "./binding/checks.js";
import type { Core } from "./binding/core.js";
import { Rig } from "./rig.js";
import type { LegHint, SkeletonOptions } from "./types.js";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
export const TRANSFORM_FLOATS = structs.amble_transform.size / FLOAT_BYTES;
export const HINTS = ["up", "forward", "legs", "keepPose", "crouch"] as const;

/** Bones that may move one vertex. */
export const INFLUENCES = 4;

function surfaceOn(core: Core, surface: NonNullable<SkeletonOptions["surface"]>) {
  check.options(surface, "surface", ["positions", "bones", "weights"]);
  const vertexCount = check.count(surface.positions, "surface.positions", 3);
  check.count(surface.bones, "surface.bones", INFLUENCES, vertexCount);
  check.count(surface.weights, "surface.weights", INFLUENCES, vertexCount);
  const { size, fields } = structs.amble_influence;
  const vertices = core.array("f32", surface.positions, "surface.positions");
  const influences = core.heap.scratch(size * vertexCount);
  const data = core.heap.data;
  for (let i = 0; i < INFLUENCES * vertexCount; i++) {
    const influence = influences + size * Math.floor(i / INFLUENCES);
    const bone = check.whole(surface.bones[i], "surface.bones", 0, 2 ** 16 - 1);
    const weight = check.number(surface.weights[i], "surface.weights");
    const slot = i % INFLUENCES;
    data.setUint16(influence + fields.bones[0] + slot * Uint16Array.BYTES_PER_ELEMENT, bone, true);
    data.setFloat32(influence + fields.weights[0] + slot * FLOAT_BYTES, weight, true);
  }
  return { vertexCount, vertices, influences };
}

function legsOn(core: Core, legs: readonly LegHint[]) {
  const hints = Array.from(check.list(legs, "legs"), (leg) => {
    const { hip, ankle = -1, toe = -1, foot = -1, ...rest } = check.object(leg, "a leg");
    return { hip: check.number(hip, "a leg's hip"), ankle, toe, foot, ...rest };
  });
  return { legCount: hints.length, legs: core.array("amble_leg_hint", hints, "a leg") };
}

export function rigFromSkeleton(core: Core, options: SkeletonOptions): Rig {
  const known = ["name", "parents", "transforms", "names", "unit", "surface", ...HINTS] as const;
  const { parents, transforms, names, surface, legs, ...plain } = check.options(
    options,
    "options",
    known,
  );
  const boneCount = check.count(parents, "parents", 1);
  check.count(transforms, "transforms", TRANSFORM_FLOATS, boneCount);
  if (names !== undefined && check.list(names, "names").length !== boneCount)
    check.refuse("the number of names", String(boneCount), names.length);
  const address = core.heap.scope(() =>
    core.call("amble_rig_from_skeleton", {
      ...plain,
      boneCount,
      transforms: core.array("f32", transforms, "transforms"),
      parents: core.array("i32", parents, "parents"),
      names: names && core.array("string", names, "names"),
      ...(surface !== undefined && surfaceOn(core, surface)),
      ...(legs !== undefined && legsOn(core, legs)),
    }),
  );
  return new Rig(core, address);
}
