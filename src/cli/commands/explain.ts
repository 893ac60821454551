import { toExplanation } from '#library/plain-data.ts';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { MAX_TICKS, type Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS } from '#shared/limits.ts';
import { explainTick, explainedTickText } from '../cells/explain-tick.ts';
import { openScene } from '../cells/run-scene.ts';
import { openInput } from '../conventions/input.ts';
import { jsonOption, ruleOption, wholeNumber } from '../conventions/options.ts';
import { print, printJson } from '../conventions/print.ts';
import type { RgbyCommand } from '../usage.ts';

export function define(command: RgbyCommand): void {
  command
    .description(say('explain.about'))
    .argument('<FILE>', say('explain.file'))
    .requiredOption('--cell <ID>', say('explain.cell'), wholeNumber(0, MAX_CELLS - 1))
    .requiredOption('--tick <T>', say('explain.tick'), wholeNumber(1, MAX_TICKS))
    .addOption(ruleOption())
    .addOption(jsonOption())
    .examples('rgby explain scene.txt --cell 3 --tick 15')
    .action(explain);
}

function explain(
  file: string,
  options: { cell: number; tick: number; rule: Rule; json?: boolean },
): void {
  const input = openInput(file);
  const scene = openScene(input);
  const count = scene.cells.colour.length;
  if (options.cell >= count) {
    throw new InputError(message('explain.noSuchCell', input.name, options.cell, count));
  }
  const explained = explainTick(scene, options.cell, options.tick, options.rule);
  if (options.json) printJson(toExplanation(explained));
  else print(explainedTickText(explained, options.rule));
}
