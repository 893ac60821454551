import * as v from 'valibot';

export function between(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

export function wholeBetween(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(between(min, max), v.integer());
}
