/** The C library's amble_status. "stale" also covers an object that was disposed of. */
export type Status = "invalid" | "stale" | "limit" | "out-of-memory" | "no-ground" | "system";

/** What a refused call throws. */
export class AmbleError extends Error {
  override readonly name = "AmbleError";

  constructor(
    readonly status: Status,
    message: string,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}
