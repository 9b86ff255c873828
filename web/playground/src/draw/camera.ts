/** Follows the leader from wherever it has been orbited to, and stays above the hills. */
import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Troop } from "../play/troop.ts";

const FIELD_OF_VIEW = 36; // degrees, across the shorter side, as are the next angles
const AZIMUTH = 40;
const ELEVATION = 7;
const ARMY_ELEVATION = 1; // more, for each tenfold of walkers
const STEEPEST_DODGE = 55;
const HEADROOM = 1.65; // the picture's shorter side, in body sizes
const LOW_BODY = 0.75; // of its size: the least height that a body is framed by
const ARMY_DISTANCE = 0.9; // times farther, for each tenfold of walkers
const ARMY_RISE = 0.3; // body sizes higher that it looks, likewise
const NEAREST = 0.45; // zooms
const FARTHEST = 6;
const CLEARANCE = 0.03; // of the distance to the focus
const MOST_LAG = 0.12; // body sizes
const SIGHT_SAMPLES = 8;
const RISE_RATE = 5; // each second, as is the next
const FRAMING_RATE = 3;

export class Camera {
  readonly lens = new PerspectiveCamera();
  readonly focus = new Vector3();
  readonly controls: OrbitControls;
  /** What the controls move: round the origin, at a distance that is the zoom. */
  private readonly orbiter = new PerspectiveCamera();
  private followed?: Troop;
  private tenfolds = 0;
  private dodge = 0;

  constructor(element: HTMLElement) {
    const { degToRad } = MathUtils;
    this.orbiter.position.setFromSphericalCoords(1, degToRad(90 - ELEVATION), degToRad(AZIMUTH));
    this.controls = new OrbitControls(this.orbiter, element);
    this.controls.enablePan = false;
    this.controls.rotateSpeed = 0.6;
    this.controls.minDistance = NEAREST;
    this.controls.maxDistance = FARTHEST;
    this.controls.minPolarAngle = degToRad(5);
    this.controls.maxPolarAngle = degToRad(100);
  }

  /** The way that it looks, as a walker's heading. */
  get heading(): number {
    return MathUtils.radToDeg(this.controls.getAzimuthalAngle()) + 180;
  }

  follow(troop: Troop, aspect: number, seconds: number): void {
    const eased = troop === this.followed ? seconds : Infinity;
    this.followed = troop;
    this.tenfolds = MathUtils.damp(
      this.tenfolds,
      Math.log10(troop.walkers.length),
      FRAMING_RATE,
      eased,
    );
    this.moveFocus(troop, eased);

    const reach = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const { height, size } = troop.body;
    const framing = (HEADROOM * Math.max(height, LOW_BODY * size)) / 2 / reach;
    const distance = framing * (1 + ARMY_DISTANCE * this.tenfolds) * this.controls.getDistance();
    const raised = MathUtils.degToRad(ARMY_ELEVATION * this.tenfolds);
    const polar = Math.max(this.controls.getPolarAngle() - raised, this.controls.minPolarAngle);
    const needed = this.dodgeNeeded(troop, distance, polar);
    this.dodge = MathUtils.damp(this.dodge, needed, RISE_RATE, eased);

    const { lens } = this;
    const eye = lens.position.copy(this.placeAt(distance, polar - this.dodge));
    eye.y = Math.max(eye.y, troop.hills.ground.height(eye.x, eye.z) + (CLEARANCE * distance) / 2);
    lens.lookAt(this.focus);
    lens.fov = 2 * MathUtils.radToDeg(Math.atan(reach / Math.min(aspect, 1)));
    lens.aspect = aspect;
    lens.near = 0.03 * distance;
    lens.far = 2 * troop.hills.period;
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }

  /** The middle of the body, which a tail moves off its feet. It lags below a jump. */
  private moveFocus({ leader, body }: Troop, seconds: number): void {
    const { position, heading } = leader.state;
    const middle = body.bounds.getCenter(new Vector3());
    middle.applyAxisAngle(this.lens.up, MathUtils.degToRad(heading)).add(position);
    middle.y += ARMY_RISE * body.size * this.tenfolds;
    const lag = MathUtils.damp(this.focus.y, middle.y, RISE_RATE, seconds) - middle.y;
    middle.y += MathUtils.clamp(lag, -MOST_LAG * body.size, MOST_LAG * body.size);
    this.focus.copy(middle);
  }

  private placeAt(distance: number, polar: number): Vector3 {
    const azimuth = this.controls.getAzimuthalAngle();
    return new Vector3().setFromSphericalCoords(distance, polar, azimuth).add(this.focus);
  }

  /** Radians to rise by, to see the leader's feet over the hills. */
  private dodgeNeeded({ hills, leader }: Troop, distance: number, polar: number): number {
    const eye = this.placeAt(distance, polar);
    const point = new Vector3();
    let lack = 0;
    for (let i = 2; i <= SIGHT_SAMPLES; i++) {
      const share = i / SIGHT_SAMPLES;
      point.lerpVectors(leader.state.position, eye, share);
      const rise = (hills.ground.height(point.x, point.z) - point.y) / share;
      lack = Math.max(lack, rise / distance + CLEARANCE);
    }
    return Math.min(lack, Math.max(polar - MathUtils.degToRad(90 - STEEPEST_DODGE), 0));
  }
}
