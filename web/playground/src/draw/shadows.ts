/** The walkers' shadows from the sun. */
import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  type Object3D,
  OrthographicCamera,
  RedFormat,
  type Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

import type { Troop } from "../play/troop.ts";
import { frame } from "./programs.ts";

const LONE_SIDE = 1024; // texels
const CROWD_SIDE = 2048;
const LONE_WIDTH = 2; // body sizes
const ARMY_WIDTH = 2.6; // depths of the army
const CROWD_WIDTH = 3.5; // distances from the camera to its focus, at most

function createTarget(depthTexture: DepthTexture): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, { format: RedFormat, depthTexture });
}

export class SunMap {
  private readonly camera = new OrthographicCamera();
  /** WebGL reads one texture either by comparing or as depths, and soft shadows take both. */
  private readonly comparedMap = new DepthTexture(1, 1);
  private readonly measuredMap = new DepthTexture(1, 1);
  private readonly compared = createTarget(this.comparedMap);
  private readonly measured = createTarget(this.measuredMap);

  constructor() {
    const depths = this.comparedMap;
    depths.compareFunction = LessEqualCompare;
    depths.minFilter = depths.magFilter = LinearFilter;
    frame.shadow_map.value = depths;
    frame.shadow_depth_map.value = this.measuredMap;
    this.camera.lookAt(frame.to_sun.value.clone().negate());
  }

  cast(renderer: WebGLRenderer, casters: Object3D, troop: Troop, focus: Vector3): void {
    const side = troop.walkers.length > 1 ? CROWD_SIDE : LONE_SIDE;
    const width = Math.min(
      LONE_WIDTH * troop.body.size + ARMY_WIDTH * troop.depth,
      Math.max(CROWD_WIDTH * focus.distanceTo(frame.eye.value), LONE_WIDTH * troop.body.size),
    );
    this.aim(focus, width, side);
    for (const target of [this.measured, this.compared]) {
      target.setSize(side, side);
      target.scissorTest = false;
      renderer.setRenderTarget(target);
      renderer.clear();
    }
    // The outermost texels stay clear, since the map clamps to them.
    this.compared.scissor.set(1, 1, side - 2, side - 2);
    this.compared.scissorTest = true;
    renderer.setRenderTarget(this.compared);
    renderer.render(casters, this.camera);
    renderer.setRenderTarget(null);
    renderer.copyTextureToTexture(this.comparedMap, this.measuredMap);
  }

  /** It keeps to a few widths and moves by whole texels, so that edges do not crawl. */
  private aim(focus: Vector3, leastWidth: number, side: number): void {
    const { camera } = this;
    const width = 2 ** (Math.ceil(3 * Math.log2(leastWidth)) / 3);
    const texel = width / side;
    camera.position.copy(focus).applyQuaternion(camera.quaternion.clone().invert());
    camera.position.divideScalar(texel).round().multiplyScalar(texel);
    camera.position.applyQuaternion(camera.quaternion);
    camera.left = camera.bottom = -width / 2;
    camera.right = camera.top = width / 2;
    camera.near = -width;
    camera.far = width;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    frame.world_to_shadow.value.multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    frame.shadow_texel.value = texel;
    frame.shadow_width.value = width;
    frame.shadow_depth.value = 2 * width;
  }
}
