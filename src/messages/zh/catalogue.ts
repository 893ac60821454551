/** Simplified Chinese, written by a model. `glossary.md` fixes its terms and its style. */
import type { Catalogue } from '../message.ts';
import { balance } from './balance.ts';
import { battle } from './battle.ts';
import { cells } from './cells.ts';
import { cellsPage } from './cells-page.ts';
import { command } from './command.ts';
import { common } from './common.ts';
import { compare } from './compare.ts';
import { files } from './files.ts';
import { fullScreen } from './full-screen.ts';
import { grade } from './grade.ts';
import { judge } from './judge.ts';
import { library } from './library.ts';
import { locale } from './locale.ts';
import { mistakes } from './mistakes.ts';
import { oneFile } from './one-file.ts';
import { runtime } from './runtime.ts';
import { shell } from './shell.ts';
import { snake } from './snake.ts';
import { tester } from './tester.ts';
import { video } from './video.ts';

export const chinese: Catalogue = {
  __proto__: null,
  ...balance,
  ...battle,
  ...cells,
  ...cellsPage,
  ...command,
  ...common,
  ...compare,
  ...files,
  ...fullScreen,
  ...grade,
  ...judge,
  ...library,
  ...locale,
  ...mistakes,
  ...oneFile,
  ...runtime,
  ...shell,
  ...snake,
  ...tester,
  ...video,
};
