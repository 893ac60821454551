import { Option } from 'commander';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { DEFAULT_BOARD, hasEvenSide, parseBoardSize, type BoardSize } from '#shared/snake/types.ts';
import { runTrials } from '#worker/snake/autopilot.ts';
import { jsonOption, seedOption, wholeNumber } from '../conventions/options.ts';
import { printJson, printLines, printNote } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';
import type { RgbyCommand } from '../usage.ts';

const MAX_RUNS = 1e9;

interface Options {
  runs: number;
  size: BoardSize;
  seed: number;
  json?: boolean;
}

export function define(command: RgbyCommand): void {
  command
    .description(say('snake.help'))
    .option('--runs <N>', say('snake.help.runs'), wholeNumber(1, MAX_RUNS), 1)
    .addOption(
      new Option('--size <WxH>', say('snake.help.size'))
        .argParser(parseBoardSize)
        .default(DEFAULT_BOARD, `${DEFAULT_BOARD.width}x${DEFAULT_BOARD.height}`),
    )
    .addOption(seedOption().default(1))
    .addOption(jsonOption())
    .examples('rgby snake --runs 100 --size 12x5')
    .action(play);
}

function play({ runs, size, seed, json }: Options): void {
  if (!hasEvenSide(size)) printNote(message('snake.noPromise'));
  const progress = startTimedProgress(message('snake.playing'));
  const trials = runTrials({ ...size, seed }, runs, (done) => progress.update(done, runs));
  progress.finish();

  if (json) printJson(trials);
  else
    printLines(message('snake.trials', trials.wins, runs, size, Math.round(trials.steps / runs)));
}
