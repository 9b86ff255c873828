/**
 * The plain data that goes in and out. Units are metres, seconds and degrees. Y is up and the axes
 * are right-handed, as in three.js. At heading 0 a walker faces +Z and its left is +X.
 *
 * Later releases may add fields, and names to a union, so allow for one that you do not know.
 */

/** A THREE.Vector3 will do. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A place on the ground: the floor at or below `y`, or with no `y` the topmost. */
export interface Place {
  x: number;
  y?: number;
  z: number;
}

/** sRGB, each from 0 to 1. */
export interface Color {
  r: number;
  g: number;
  b: number;
}

/** An affine transform as 12 floats: three rows of four, each ending with its translation. */
export type Matrix = Float32Array;

// ---- Rigs ----

export type BodyName = "mech" | "human" | "robot" | "quadruped" | "hexapod";

/** Each fills the cube from -0.5 to 0.5. */
export type Shape = "box" | "wedge" | "cylinder" | "capsule" | "sphere";

export interface ShapeMesh {
  /** Six floats a vertex: its position, then its normal. */
  vertices: Float32Array;
  /** Counter-clockwise triangles. */
  indices: Uint32Array;
}

export type Role =
  | "none"
  | "pelvis"
  | "spine"
  | "neck"
  | "head"
  | "shoulder"
  | "elbow"
  | "wrist"
  | "hip"
  | "knee"
  | "ankle"
  | "toe"
  | "mount"
  | "tail";

export interface Joint {
  name: string;
  /** Lower than this joint's index; -1 for the root. */
  parent: number;
  /** The leg that it is in or hangs from, or -1. */
  leg: number;
  role: Role;
  /** A ball turns about its Y, then X, then Z. A hinge or a slide uses the X angle alone. */
  kind: "ball" | "hinge" | "slide" | "fixed";
  /** A hinge's or a slide's, in the joint's frame. */
  axis: Vec3;
  /** The limits of its angles. */
  low: Vec3;
  high: Vec3;
  /** Joint to parent, at rest. */
  attachment: Matrix;
  /** Joint to body space, where the rig stands on Y = 0 and faces +Z. */
  rest: Matrix;
  /** The skeleton's bone that it stands for, or -1. */
  bone: number;
}

export interface Material {
  color: Color;
  metallic: number;
  roughness: number;
  /** How much of its colour it gives off unlit, from 0 to 1. */
  glow: number;
}

export interface Part {
  joint: number;
  shape: Shape;
  /** Shape to joint, size included. It may mirror or shear. */
  matrix: Matrix;
  material: Material;
}

/** A named frame on a joint, such as a muzzle. It points along its +Z. */
export interface Marker {
  name: string;
  joint: number;
  matrix: Matrix;
}

export interface Leg {
  /** From the hip down to the ankle. */
  joints: number[];
  /** The joint that carries the foot. */
  foot: number;
  /** Or -1. */
  toe: number;
  /** Body-space bounds of the face that meets the ground. */
  soleLow: Vec3;
  soleHigh: Vec3;
}

export interface Bone {
  name: string;
  /** Or -1. */
  parent: number;
  /** To its parent, as it was given. */
  rest: { translation: Vec3; rotation: Vec3 & { w: number }; scale: Vec3 };
  /** The joint that it rides on, or -1 if it stays at rest on its parent. */
  joint: number;
  /** Bone to that joint. It may scale, mirror or shear. */
  matrix: Matrix;
}

/** A sentence on what was found in a skeleton, and why. */
export interface Finding {
  text: string;
  /** The leg that it is about, or -1. */
  leg: number;
  isWarning: boolean;
  /** The warning that giving a walker a `height` answers. */
  isAboutSize: boolean;
}

/** One leg, told and not found. Its numbers are bones, and all but the hip can be found. */
export interface LegHint {
  hip: number;
  ankle?: number;
  toe?: number;
  /** A control bone outside the chain that carries the foot. */
  foot?: number;
  /** The way that its knee points, in body space. */
  knee?: Vec3;
  /** Moves its sole from where it would stand, in leg lengths. */
  stance?: Vec3;
}

/** Whatever is given here is not looked for. */
export interface SkeletonHints {
  up?: Vec3;
  forward?: Vec3;
  legs?: readonly LegHint[];
  /** Stand as given, without relaxing the arms or the stance. */
  keepPose?: boolean;
  /** The share of their length that the legs stand folded by. */
  crouch?: number;
}

export interface SkeletonOptions extends SkeletonHints {
  name?: string;
  /** One a bone, in any order; -1 for a root. */
  parents: ArrayLike<number>;
  /** Ten numbers a bone, to its parent at rest: translation, quaternion (x, y, z, w) and scale. */
  transforms: ArrayLike<number>;
  names?: readonly string[];
  /** Metres in one unit of the skeleton's space. */
  unit?: number;
  /** The surface in that pose, which shows the soles. Without one, plain links are made. */
  surface?: {
    /** Three numbers a vertex, in the skeleton's space. */
    positions: ArrayLike<number>;
    /** Four bones a vertex, and their four weights. */
    bones: ArrayLike<number>;
    weights: ArrayLike<number>;
  };
}

// ---- Styles and gaits ----

/** How a body walks, on top of its rig's own style. Factors multiply and the rest add. */
export interface Style {
  /** Factor on the length of a step: 0.5 to 1.3. */
  stride: number;
  /** Factor on how high the feet lift: 0.5 to 6. */
  stepHeight: number;
  /** Factor on how far apart they land: 0.5 to 2. */
  stanceWidth: number;
  /** Share of their length that the legs fold by: 0 to 0.3. */
  crouch: number;
  /** Factor on the body's rise and fall: 0 to 3. */
  bounce: number;
  /** Factor on its shift from side to side: 0 to 3. */
  sway: number;
  /** Degrees that the trunk bends forward: -20 to 40. */
  lean: number;
  /** Factor on the swing of arms, hips and tail: 0 to 2.5. */
  armSwing: number;
  /** A limp: 1 spares the left side and -1 the right. */
  asymmetry: number;
  /** How much it breathes and shifts its weight while standing: 0 to 2. */
  idle: number;
}

export type Gait =
  "auto" | "walk" | "run" | "trot" | "gallop" | "wave" | "ripple" | "tripod" | "crawl";

// ---- Ground ----

export interface HillsOptions {
  seed?: number;
  /** 0 is level; up to 200. */
  passes?: number;
  /** Along each side. */
  samples?: number;
  /** Metres between samples; heights scale with it. 1 suits a body 4 m tall. */
  cell?: number;
}

/** Centred on the origin. Columns run along +X, and the first row lies at -Z. */
export interface GridOptions {
  columns: number;
  rows: number;
  /** Metres between samples. */
  cellX?: number;
  cellZ?: number;
  /** Row by row. NaN makes a hole. */
  heights: ArrayLike<number>;
}

/** Each cell is split from its (-X, -Z) corner to its (+X, +Z) corner. */
export interface Grid extends Required<GridOptions> {
  /** A view on the module's memory. */
  readonly heights: Float32Array;
  lowest: number;
  highest: number;
}

/** Any triangles. What faces up or down is a floor, and everything is in a body's way. */
export interface LevelOptions {
  /** Three numbers a vertex. */
  positions: ArrayLike<number>;
  /** Three a triangle. Without them the vertices are taken in order. */
  indices?: ArrayLike<number>;
  /** One a triangle, which its footfalls report. */
  tags?: ArrayLike<number>;
}

/** The height of the first surface at or below `y`, or NaN where there is none. */
export type HeightFunction = (x: number, z: number, y: number) => number;

// ---- Worlds and walkers ----

export interface Command {
  /** Metres a second; negative walks backward. */
  speed: number;
  /** Degrees a second, to the left. */
  turn: number;
  /** Metres a second, to the left. */
  strafe: number;
}

export interface WalkerOptions {
  /** Scales the rig to stand this tall. */
  height?: number;
  at?: Place;
  /** Degrees to the left of +Z. */
  heading?: number;
  /** Its first. It starts from standing. */
  command?: Partial<Command>;
  /** Any but 0 gives it small habits of its own, so that a crowd varies. */
  seed?: number;
  /** Seconds that it takes to set off. Equal reactions set a crowd off in step. */
  reaction?: number;
}

/** A walker is posed at every step, every second tick, every fourth, or never. */
export type Detail = "full" | "half" | "quarter" | "none";

export interface WalkerState {
  /** On the walker's path, level with its feet. It does not sway. */
  position: Vec3;
  heading: number;
  /** Its height over its rig's. */
  scale: number;
  /** What it was asked to do, and what it is doing. */
  command: Command;
  velocity: Command;
  standing: boolean;
  /** The ground ahead has stopped it. */
  blocked: boolean;
  airborne: boolean;
  gait: Gait;
}

/** For save games and replication: plain JSON, which every later release reads. */
export interface WalkerRecord {
  position: Vec3;
  heading: number;
  velocity: Command;
  command: Command;
  style: Style;
}

/** The step that a leg is taking, or took last. */
export interface Step {
  /** How many this leg has begun. */
  number: number;
  planted: boolean;
  /** 0 at lift-off, 1 from landing on. */
  progress: number;
  /** Seconds in the air. */
  duration: number;
}

/** Ground past these blocks a walker. */
export interface Limits {
  stepUp: number;
  drop: number;
  /** Degrees. */
  slope: number;
}

export interface PoseBufferOptions {
  /** Each matrix leads to the world (the default), to its parent, or from a mesh to the world. */
  space?: "world" | "local" | "skinning";
  /** 12 floats a matrix (the default), or 16 as in GLSL and THREE.Matrix4. */
  layout?: "rows-3x4" | "columns-4x4";
  /** Entries are the skeleton's bones, in place of the rig's joints. */
  ofBones?: boolean;
  /** Which to write, repeats allowed. The default is all, in order. */
  entries?: ArrayLike<number>;
  /** For skinning: from the mesh to each entry. The default suits a mesh bound at rest. */
  inverseBinds?: readonly Matrix[];
}

// ---- Paths ----

export interface Waypoint {
  at: Place;
  /** Metres a second from here on. */
  speed?: number;
  /** Seconds to stand here. */
  pause?: number;
}

export interface TripOptions {
  /** How long it should take, which scales all its speeds. */
  seconds?: number;
  speed?: number;
  /** The heading to end with. */
  facing?: number;
  /** Metres to keep to the left of the path. */
  offset?: number;
  /** Metres before each pause, and the end, at which to stop. */
  stopShort?: number;
  /** Makes it one of a formation that reaches this far to either side. */
  flank?: number;
}

export interface Trip {
  phase: "none" | "walking" | "pausing" | "blocked" | "arrived";
  /** The waypoint that it is making for, or pausing at. */
  next: number;
  /** Metres still to go. */
  distance: number;
}
