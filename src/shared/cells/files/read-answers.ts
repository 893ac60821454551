import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { AnswerTable, type AnswersFile } from './rows/answer-table.ts';
import { skipAnswerTitles } from './rows/headings.ts';
import { readRows } from './rows/rows.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';

export { looksLikeAnswers } from './looks-like-answers.ts';
export type { AnswersFile };

/** Reads answers in any form that a scene may take. Throws only if the whole file is in doubt. */
export function readAnswers(source: TextSource, options: ReadOptions = {}): AnswersFile {
  return readRows(source, 'answers', options, (rows) => {
    skipAnswerTitles(rows);
    const table = new AnswerTable(rows);
    while (!rows.tokens.is('end')) {
      if (table.readBareLines()) continue;
      // A bad line is one bad row, so that it does not spoil those after it.
      table.addUnreadable(rows.text(), rows.line);
      rows.skip();
    }
    return table.toFile();
  });
}

/** Refuses a file that cannot be the standard for others: nothing must pass against it. */
export function checkExpected(expected: AnswersFile, name: string): void {
  if (expected.x.length === 0) throw new InputError(`${name} holds no answers to compare with`);
  for (const [row, text] of expected.unreadable) {
    const place = `${name}, line ${expected.line[row]}`;
    throw new InputError(`${place}: expected an answer (x y colour), found ${quote(text)}`);
  }
}
