/** What all of the package's objects share: explicit disposal, and refusing to outlive it. */
import { refuse } from "./binding/checks.js";
import type { Core } from "./binding/core.js";
import { AmbleError } from "./error.js";

export abstract class Handle {
  /** @internal */
  readonly core: Core;
  /** @internal What holds its address, and so keeps it from being disposed of. */
  readonly users = new Set<Handle>();
  readonly #noun: string;
  #disposed = false;

  /** @internal */
  constructor(core: Core, noun: string) {
    this.core = core;
    this.#noun = noun;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Frees it. That is refused while something still uses it, and does nothing the second time. */
  dispose(): void {
    if (this.#disposed) return;
    this.core.callbacks.requireIdle();
    const [user] = this.users;
    if (user)
      throw new AmbleError(
        "invalid",
        `the ${this.#noun} is still in use: dispose of its ${user.#noun} first`,
      );
    this.destroy();
    this.#disposed = true;
  }

  /** @internal For one that the module has already let go of. */
  markDisposed(): void {
    this.#disposed = true;
  }

  /** @internal */
  requireLive(): void {
    if (this.#disposed) throw new AmbleError("stale", `the ${this.#noun} has been disposed of`);
  }

  /** @internal */
  protected abstract destroy(): void;
}

/** One that the module knows by its address. */
export abstract class Allocated extends Handle {
  readonly #address: number;

  /** @internal */
  constructor(core: Core, noun: string, address: number) {
    super(core, noun);
    this.#address = address;
  }

  /** @internal */
  get address(): number {
    this.requireLive();
    return this.#address;
  }
}

/** Checks that an argument is a live object of its class, and of the same instance. */
export function owned<T extends Handle>(
  core: Core,
  value: unknown,
  type: { prototype: T },
  label: string,
): T {
  if (!Object.prototype.isPrototypeOf.call(type.prototype, value as object))
    refuse(`the ${label}`, `one of amble's ${label}s`, value);
  const handle = value as T;
  if (handle.core !== core)
    throw new AmbleError("invalid", `the ${label} is from another call of loadAmble`);
  handle.requireLive();
  return handle;
}
