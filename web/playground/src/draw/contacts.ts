/** The shade round the leader's feet. */
import { DataTexture, LinearFilter, MathUtils, Matrix4, RedFormat, Vector3 } from "three";

import { matrixAt } from "../play/matrices.ts";
import type { Troop } from "../play/troop.ts";
import { frame } from "./programs.ts";

const CONTACT_SIDE = 128; // texels
const CONTACT_WIDTH = 2; // body sizes, as are the next three
const BODY_PATCH = 0.36;
const FOOT_BLUR = 0.07;
const FOOT_FADE = 0.03;
const BODY_SHADE = 0.35;
const FOOT_SHADE = 0.85;

/** A rectangle on the ground, whose shade fades out over `blur` metres. */
interface Patch {
  center: Vector3;
  forward: Vector3;
  halfWidth: number;
  halfLength: number;
  blur: number;
  shade: number;
}

/** A foot's patch spreads and fades as it lifts. */
function footPatches({ leader, body, hills }: Troop): Patch[] {
  return body.rig.legs.map(({ foot, soleLow, soleHigh }) => {
    const fromBody = matrixAt(body.rig.joints[foot].rest).invert();
    const toWorld = new Matrix4().multiplyMatrices(matrixAt(leader.matrices, foot), fromBody);
    const center = new Vector3().lerpVectors(soleLow, soleHigh, 0.5).applyMatrix4(toWorld);
    const forward = new Vector3().setFromMatrixColumn(toWorld, 2);
    const scale = forward.length() / 2;
    const gap = Math.max(center.y - hills.ground.height(center.x, center.z), 0) / body.size;
    return {
      center,
      forward: forward.setY(0).normalize(),
      halfWidth: scale * (soleHigh.x - soleLow.x),
      halfLength: scale * (soleHigh.z - soleLow.z),
      blur: body.size * (FOOT_BLUR + Math.min(gap, FOOT_BLUR)),
      shade: FOOT_SHADE / (1 + (gap / FOOT_FADE) ** 2),
    };
  });
}

/** How much of the sky is hidden from the ground under the leader. */
export class ContactMap {
  private readonly texels = new Uint8Array(CONTACT_SIDE * CONTACT_SIDE);
  private readonly map = new DataTexture(this.texels, CONTACT_SIDE, CONTACT_SIDE, RedFormat);
  private readonly corner = new Vector3();
  private texel = 1;

  constructor() {
    this.map.minFilter = this.map.magFilter = LinearFilter;
    frame.contact_map.value = this.map;
  }

  update(troop: Troop): void {
    const center = new Vector3().copy(troop.leader.state.position);
    const width = CONTACT_WIDTH * troop.body.size;
    this.texel = width / CONTACT_SIDE;
    this.corner.copy(center).subScalar(width / 2);
    this.corner.divideScalar(this.texel).round().multiplyScalar(this.texel);
    frame.to_contact.value.set(1, 1, -this.corner.x, -this.corner.z).divideScalar(width);

    const blur = BODY_PATCH * troop.body.size;
    const forward = new Vector3(0, 0, 1);
    this.texels.fill(0);
    this.paint({ center, forward, halfWidth: 0, halfLength: 0, blur, shade: BODY_SHADE });
    for (const patch of footPatches(troop)) this.paint(patch);
    this.map.needsUpdate = true;
  }

  /** The outermost texels stay clear, since the map clamps to them. */
  private span(middle: number, reach: number): number[] {
    return [middle - reach, middle + reach + this.texel].map((edge) =>
      MathUtils.clamp(Math.floor(edge / this.texel), 1, CONTACT_SIDE - 1),
    );
  }

  private paint({ center, forward, halfWidth, halfLength, blur, shade }: Patch): void {
    const middle = center.clone().sub(this.corner);
    const reach = Math.hypot(halfWidth, halfLength) + blur;
    const [left, right] = this.span(middle.x, reach);
    const [top, bottom] = this.span(middle.z, reach);
    for (let z = top; z < bottom; z++)
      for (let x = left; x < right; x++) {
        const dx = (x + 0.5) * this.texel - middle.x;
        const dz = (z + 0.5) * this.texel - middle.z;
        const aside = Math.max(Math.abs(dx * forward.z - dz * forward.x) - halfWidth, 0);
        const ahead = Math.max(Math.abs(dx * forward.x + dz * forward.z) - halfLength, 0);
        const fade = Math.max(1 - Math.hypot(aside, ahead) / blur, 0);
        const at = z * CONTACT_SIDE + x;
        this.texels[at] += (255 - this.texels[at]) * shade * fade * fade;
      }
  }
}
