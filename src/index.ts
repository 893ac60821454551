/** The library. Users' programs rely on whatever is exported here; see docs/library.md. */
import { english } from './messages/en/catalogue.ts';
import { useCatalogue } from './messages/say.ts';

useCatalogue(english);

export { answerQueries, compareAnswers, readAnswers, writeAnswers } from './library/answers.ts';
export { generateScene, readScene, writeScene } from './library/scenes.ts';
export type {
  Answer,
  Cell,
  Colour,
  Columns,
  CompactColumns,
  Explanation,
  Pattern,
  Query,
  Rule,
  Scene,
  Tolerance,
  WorldOptions,
} from './library/types.ts';
export { World } from './library/world.ts';
export { Hitbox } from './shared/geometry/hitbox.ts';
export {
  Location,
  Vector,
  type AngleUnit,
  type Coords,
  type Size,
} from './shared/geometry/points.ts';
export { InputError } from './shared/input-error.ts';
