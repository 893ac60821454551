import { Option, type Command } from 'commander';
import {
  DEFAULT_BOARD,
  NO_PROMISE,
  hasEvenSide,
  parseBoardSize,
  type BoardSize,
} from '#shared/snake/board-size.ts';
import { runTrials } from '#worker/snake/trials.ts';
import { examples, jsonOption, seedOption, wholeNumber } from '../conventions/options.ts';
import { print, printJson, printNote } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';

const MAX_RUNS = 1e9;

interface Options {
  runs: number;
  size: BoardSize;
  seed: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description('play Snake on autopilot')
    .option('--runs <N>', 'the number of games', wholeNumber(1, MAX_RUNS), 1)
    .addOption(
      new Option('--size <WxH>', 'the board, in squares')
        .argParser(parseBoardSize)
        .default(DEFAULT_BOARD, `${DEFAULT_BOARD.width}x${DEFAULT_BOARD.height}`),
    )
    .addOption(seedOption().default(1))
    .addOption(jsonOption())
    .addHelpText('after', examples('rgby snake --runs 100 --size 12x5'))
    .action(play);
}

function play({ runs, size, seed, json }: Options): void {
  if (!hasEvenSide(size)) printNote(NO_PROMISE);
  const progress = startTimedProgress('Playing');
  const trials = runTrials({ ...size, seed }, runs, (done) => progress.update(done, runs));
  progress.finish();

  if (json) {
    printJson(trials);
    return;
  }
  const games = runs === 1 ? 'game' : 'games';
  const meanSteps = Math.round(trials.steps / runs).toLocaleString('en');
  print(
    `Won ${trials.wins} of ${runs} ${games} on ${size.width}x${size.height}, ` +
      `in ${meanSteps} steps a game.\n`,
  );
}
