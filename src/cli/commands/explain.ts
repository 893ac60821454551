import type { Command } from 'commander';
import type { Pose } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES, tickAt } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { explainTick, explainedTickText, type ExplainedTick } from '../cells/explain-tick.ts';
import { openScene } from '../cells/open-scene.ts';
import { openInput } from '../conventions/input.ts';
import { examples, jsonOption, wholeNumber } from '../conventions/options.ts';
import { print, printJson } from '../conventions/print.ts';

export function define(command: Command): void {
  command
    .description('say what one cell did in one tick, and why')
    .argument('<FILE>', 'the scene')
    .requiredOption('--cell <ID>', 'its row in the scene, from 0', wholeNumber(0, MAX_CELLS - 1))
    .requiredOption(
      '--tick <T>',
      'the tick that ends at T/15 s, from 1',
      wholeNumber(1, tickAt(MAX_TIME_SECONDS)),
    )
    .addOption(jsonOption())
    .addHelpText('after', examples('rgby explain scene.txt --cell 3 --tick 15'))
    .action(explain);
}

function explain(file: string, options: { cell: number; tick: number; json?: boolean }): void {
  const input = openInput(file);
  const scene = openScene(input);
  const count = scene.cells.colour.length;
  if (options.cell >= count) {
    const ids = count > 0 ? `its ids run from 0 to ${count - 1}` : 'it is empty';
    throw new InputError(`${input.name} has no cell ${options.cell}: ${ids}`);
  }
  const explained = explainTick(scene, options.cell, options.tick);
  if (options.json) printJson(toJson(explained));
  else print(explainedTickText(explained));
}

function toJson({ id, tick, before, after, stoppedBy, seenIds, outcome }: ExplainedTick): object {
  const pose = ({ x, y, colour }: Pose): object => ({ x, y, colour: COLOUR_NAMES[colour] });
  return {
    cell: id,
    tick,
    before: pose(before),
    after: pose(after),
    stoppedBy,
    seen: Object.fromEntries(COLOUR_NAMES.map((name, colour) => [name, seenIds[colour]])),
    rule: { next: 1, previous: 2, same: null }[outcome],
  };
}
