/** Simplified Chinese, written by a model. `glossary.md` fixes its terms and its style. */
import { english } from '../en/catalogue.ts';
import type { Catalogue } from '../message.ts';
import { common } from './common.ts';
import { locale } from './locale.ts';
import { shell } from './shell.ts';

export const chinese: Catalogue = {
  ...english,
  ...common,
  ...locale,
  ...shell,
};
