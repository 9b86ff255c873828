import * as check from "./binding/checks.js";
import { listFrom, type Core } from "./binding/core.js";
import { Allocated } from "./handle.js";
import { pointOf } from "./place.js";
import type { Waypoint } from "./types.js";
import type { Walker } from "./walker.js";

/** A line of points. It never changes, and any number of walkers may share it. */
export class Path extends Allocated {
  /** A `y` is NaN where none was given. */
  readonly points: readonly Readonly<Waypoint>[];
  /** Metres over the horizontal. */
  readonly length: number;
  /** @internal */
  declare readonly users: Set<Walker>;

  /** @internal */
  constructor(core: Core, address: number) {
    super(core, "path", address);
    this.points = listFrom((i) => core.call("amble_path_point", address, i));
    this.length = core.call("amble_path_length", address);
  }

  /** Frees it. That is refused while a walker's trip along it has not ended. */
  override dispose(): void {
    for (const walker of this.users)
      if (["none", "arrived"].includes(walker.trip.phase)) walker.holdPath(undefined);
    super.dispose();
  }

  /** @internal */
  protected destroy(): void {
    this.core.call("amble_path_destroy", this.address);
  }
}

export function createPath(core: Core, waypoints: readonly Waypoint[]): Path {
  const points = Array.from(check.list(waypoints, "waypoints"), (point) => ({
    ...check.object(point, "a waypoint"),
    at: pointOf(point.at, "at", NaN),
  }));
  const address = core.heap.scope(() =>
    core.call("amble_path_create", {
      points: core.array("amble_waypoint", points, "a waypoint"),
      count: points.length,
    }),
  );
  return new Path(core, address);
}
