import type { Command } from 'commander';
import { toExplanation } from '#library/explanation.ts';
import { MAX_TICKS, type Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS } from '#shared/limits.ts';
import { explainTick, explainedTickText } from '../cells/explain-tick.ts';
import { openScene } from '../cells/open-scene.ts';
import { openInput } from '../conventions/input.ts';
import { examples, jsonOption, ruleOption, wholeNumber } from '../conventions/options.ts';
import { print, printJson } from '../conventions/print.ts';

export function define(command: Command): void {
  command
    .description('say what one cell did in one tick, and why')
    .argument('<FILE>', 'the scene')
    .requiredOption('--cell <ID>', 'its row in the scene, from 0', wholeNumber(0, MAX_CELLS - 1))
    .requiredOption('--tick <T>', 'the tick that ends at T/15 s, from 1', wholeNumber(1, MAX_TICKS))
    .addOption(ruleOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('rgby explain scene.txt --cell 3 --tick 15'))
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
    const ids = count > 0 ? `its ids run from 0 to ${count - 1}` : 'it is empty';
    throw new InputError(`${input.name} has no cell ${options.cell}: ${ids}`);
  }
  const explained = explainTick(scene, options.cell, options.tick, options.rule);
  if (options.json) printJson(toExplanation(explained));
  else print(explainedTickText(explained, options.rule));
}
