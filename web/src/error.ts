/** The C library's amble_status. "stale" also covers an object that was disposed of. */
export type Status = "invalid" | "stale" | "limit" | "out-of-memory" | "no-ground" | "system";

/** What every refused call throws. The call has changed nothing. */
export class AmbleError extends Error {
  override readonly name = "AmbleError";

  constructor(
    readonly status: Status,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
