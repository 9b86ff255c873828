/** How one of the module's functions is called. A kind is a scalar's, an enum's or a struct's name. */
export interface Signature {
  takes: readonly (readonly [name: string, kind: string])[];
  gives: string;
  /** It returns its result, returns a pointer to it, or fills a struct that it is handed. */
  result: "value" | "pointer" | "filled";
  /** Its last parameter is an error. */
  fails: boolean;
}

/** A value on its way in. Fields that a struct leaves out keep their defaults. */
export type Input<T> = T extends Float32Array | string | number | bigint | boolean
  ? T
  : { readonly [Field in keyof T]?: Input<T[Field]> | undefined };
