/** The picture: sky, hills, meadow and walkers, on one canvas. */
import { MathUtils, Mesh, PlaneGeometry, Scene, type Vector3, WebGLRenderer } from "three";

import source from "../../../../src/render/shaders/sky.glsl";
import type { Hills } from "../play/hills.ts";
import type { Session } from "../play/session.ts";
import { Camera } from "./camera.ts";
import { ContactMap } from "./contacts.ts";
import { Figures } from "./figures.ts";
import { Meadow } from "./meadow.ts";
import { createGrain, createPatches, createSkyline } from "./patterns.ts";
import { createMaterial, frame } from "./programs.ts";
import { SunMap } from "./shadows.ts";
import { Sharpness } from "./sharpness.ts";
import { Terrain } from "./terrain.ts";

const CLEAR_SHARE = 0.8; // of the distance to the focus
/** The air that hides two thirds of the light is as deep as the sum of these. */
const HAZE_BODIES = 50;
const HAZE_DISTANCES = 3;

function createSky(): Mesh {
  const material = createMaterial({ vertex: source, fragment: source, options: ["FROM_MESH"] });
  const sky = new Mesh(new PlaneGeometry(2, 2, 12, 32), material);
  sky.frustumCulled = false;
  sky.renderOrder = 1; // last, so that it is shaded only where it shows
  return sky;
}

export class View {
  readonly camera: Camera;
  readonly renderer: WebGLRenderer;
  readonly sharpness = new Sharpness();
  private readonly scene = new Scene();
  private readonly terrain = new Terrain();
  private readonly meadow = new Meadow();
  private readonly sunMap = new SunMap();
  private readonly contactMap = new ContactMap();
  private figures?: Figures;
  private hills?: Hills;
  private highlighted?: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.autoClear = this.renderer.info.autoReset = false;
    this.camera = new Camera(canvas);
    frame.grain_map.value = createGrain();
    frame.patch_map.value = createPatches();
    frame.skyline_map.value = createSkyline();
    this.scene.add(createSky(), this.terrain.group, this.meadow.mesh);
  }

  /** `move` is how far the walkers have just been taken, to hills that look the same. */
  follow({ troop }: Session, seconds: number, move: Vector3): void {
    this.coverHills(troop.hills);
    frame.pattern_shift.value.sub({ x: move.x, y: move.z });
    this.camera.follow(troop, this.canvas.clientWidth / this.canvas.clientHeight || 1, seconds);
  }

  draw(session: Session): void {
    const { troop } = session;
    const { camera, renderer } = this;
    const figures = this.figuresFor(session);
    renderer.info.reset();
    this.fitCanvas();
    this.look(troop.body.size);

    this.terrain.follow(troop.hills, camera.focus);
    this.meadow.follow(camera.focus, troop.world.time);
    figures.update(troop);
    this.contactMap.update(troop);
    this.sunMap.cast(renderer, figures.casting, troop, camera.focus);
    renderer.clear();
    renderer.render(this.scene, camera.lens);
  }

  private fitCanvas(): void {
    const { ratio } = this.sharpness;
    const width = Math.max(Math.round(this.canvas.clientWidth * ratio), 1);
    const height = Math.max(Math.round(this.canvas.clientHeight * ratio), 1);
    if (width !== this.canvas.width || height !== this.canvas.height)
      this.renderer.setSize(width, height, false);
  }

  private coverHills(hills: Hills): void {
    if (hills === this.hills) return;
    this.hills = hills;
    this.terrain.cover(hills);
    this.meadow.cover(hills);
    frame.pattern_shift.value.set(0, 0);
  }

  private figuresFor({ troop, puppeteer }: Session): Figures {
    if (this.figures?.body !== troop.body) {
      this.figures?.dispose();
      this.figures = new Figures(troop.body);
      this.scene.add(this.figures.lit);
      this.highlighted = undefined;
    }
    if (this.highlighted !== puppeteer.joint)
      this.figures.highlight((joint) => puppeteer.carries(joint));
    this.highlighted = puppeteer.joint;
    return this.figures;
  }

  private look(bodySize: number): void {
    const { lens, focus } = this.camera;
    const distance = lens.position.distanceTo(focus);
    frame.world_to_clip.value.multiplyMatrices(lens.projectionMatrix, lens.matrixWorldInverse);
    frame.eye.value.copy(lens.position);
    frame.view_right.value.setFromMatrixColumn(lens.matrixWorld, 0);
    frame.view_up.value.setFromMatrixColumn(lens.matrixWorld, 1);
    lens.getWorldDirection(frame.view_forward.value);
    frame.viewport.value.set(this.canvas.width, this.canvas.height);
    frame.focal_length.value = this.canvas.height / 2 / Math.tan(MathUtils.degToRad(lens.fov / 2));
    frame.body_size.value = bodySize;
    frame.clear_air.value = CLEAR_SHARE * distance;
    frame.haze_density.value = 1 / (HAZE_BODIES * bodySize + HAZE_DISTANCES * distance);
  }
}
