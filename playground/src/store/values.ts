// Pieces of schemas.

import * as v from "valibot";

export const within = (min: number, max: number) =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
export const whole = (min: number, max: number) => v.pipe(within(min, max), v.integer());
export const keyOf = <T extends string>(names: Record<T, unknown>) =>
  v.picklist(Object.keys(names) as T[]);
