/** Simplified Chinese, written by a model. `glossary.md` fixes its terms and its style. */
import { english } from '../en/catalogue.ts';
import type { Catalogue } from '../message.ts';
import { cells } from './cells.ts';
import { command } from './command.ts';
import { common } from './common.ts';
import { compare } from './compare.ts';
import { files } from './files.ts';
import { grade } from './grade.ts';
import { judge } from './judge.ts';
import { library } from './library.ts';
import { locale } from './locale.ts';
import { mistakes } from './mistakes.ts';
import { shell } from './shell.ts';

export const chinese: Catalogue = {
  ...english,
  ...cells,
  ...command,
  ...common,
  ...compare,
  ...files,
  ...grade,
  ...judge,
  ...library,
  ...locale,
  ...mistakes,
  ...shell,
};
