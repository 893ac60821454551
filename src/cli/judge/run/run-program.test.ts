/** Real processes, most of them shells, since those start quickly. */
import { describe, expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { IS_WINDOWS } from '../../testing/files.ts';
import { PAIR, PAIR_ANSWERS } from '../../testing/pair.ts';
import { skipWithout } from '../../testing/programs.ts';
import { Replies } from '../read-replies.ts';
import { Meter } from './meter.ts';
import { watchUsage } from './process-family.ts';
import { runnerOf } from './run-program.ts';

const ANSWER = `printf '${PAIR_ANSWERS}'`;
const LIMITS = { seconds: 10, megabytes: 1024 };

async function replyOf(script, { encoding = 'utf-8', ...limits } = {}) {
  const program = { command: ['sh', '-c', script], env: process.env, encoding };
  const replies = new Replies(runnerOf({ ...program, limits: { ...LIMITS, ...limits } }));
  const { given, trouble, errorText } = await replies.to(readScene(PAIR).scene, Buffer.from(PAIR));
  const [fault, remark] = [trouble?.fault, replies.notes.lingering].map(
    (each) => each && sayMessage(each),
  );
  return { answers: given?.x.length, fault, errorText, remark };
}

describe.skipIf(IS_WINDOWS)('the answers count of a program that', () => {
  test.each([
    ['opens its input by name', `grep -q 100 /dev/stdin && ${ANSWER}`],
    ['asks for the size of its input', `test -f /dev/stdin -a -s /dev/stdin && ${ANSWER}`],
    ['opens its output for each line', `${ANSWER} | while read a; do echo $a >/dev/stdout; done`],
  ])('%s', async (_, script) => {
    expect(await replyOf(script)).toEqual({ answers: 3, errorText: '' });
  });

  test.concurrent.each([
    ['then sleeps', 'sleep 99', 'does not end'],
    ['then logs for ever', 'while sleep 0.05; do echo frame; done', 'does not end'],
    ['then fails to read Enter', 'echo EOFError >&2; exit 1', 'waits for more input'],
  ])('%s, with a remark', async (_, script, remark) => {
    const reply = await replyOf(`${ANSWER}; ${script}`, { seconds: 1000 });
    expect(reply).toMatchObject({ answers: 3, remark: expect.stringContaining(remark) });
  });
});

describe.runIf(process.platform === 'linux')('a program is stopped', () => {
  const hold = (megabytes) => `(head -c ${megabytes}m /dev/zero; sleep 99) | tail`;
  test.concurrent.each([
    [
      'when its children have used the time',
      'while :; do /bin/true; done',
      { seconds: 0.2 },
      'CPU',
    ],
    ['as a flood when it has printed much by then', 'seq 300000; sleep 99', { seconds: 1 }, '1 MB'],
    ['when it has waited as long', 'sleep 99', { seconds: 0.2 }, 'after 0.2 s.'],
    [
      'when its children together use the memory',
      `${hold(25)} & ${hold(25)}`,
      { megabytes: 40 },
      '40 MB',
    ],
    ['when it starts processes without end', 'while :; do sleep 99 & done', {}, '200 processes'],
  ])('%s', async (_, script, limits, words) => {
    expect((await replyOf(script, limits)).fault).toContain(words);
  });
});

test('time spent waiting for a core counts against neither limit', async () => {
  const meter = new Meter({ seconds: 0.02, megabytes: 1 });
  const sample = async (wantsCore) => {
    await new Promise((resolve) => setTimeout(resolve, 30));
    return meter.add({ cpuSeconds: 0, memoryBytes: 0, processes: 1, threads: 1, wantsCore });
  };
  expect(await sample(() => true)).toBeUndefined();
  expect(await sample(() => false)).toMatchObject({ verdict: 'time-out' });
});

test.skipIf(IS_WINDOWS)('standard error keeps its start and its end, in its encoding', async () => {
  const script = String.raw`(printf '\325\305\310\375'; seq 99999) >&2; exit 1`;
  const { errorText } = await replyOf(script, { encoding: 'gbk' });
  expect(errorText).toMatch(/^张三1\n[^]{0,210000}\n99999\n$/);
});

test('the measure for other systems sees a process', async ({ skip }) => {
  skipWithout(skip, 'ps');
  const usage = watchUsage(process.pid);
  await expect.poll(() => usage().processes, { timeout: 20_000 }).toBeGreaterThan(0);
  const { memoryBytes, cpuSeconds } = usage();
  expect(memoryBytes / process.memoryUsage.rss()).toBeCloseTo(1, 0);
  expect(cpuSeconds).toBeGreaterThan(0);
});
