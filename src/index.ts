/** The library. Whatever is exported here must keep working for good; see docs/library.md. */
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
export * from './shared/geometry/index.ts';
export { InputError } from './shared/input-error.ts';
