import { describe, expect, test } from 'vitest';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { FINISHED, createCounters, runJob } from './job.ts';
import { MAX_CASE_BYTES, verdictOn } from './target.ts';

const verdict = (read) => verdictOn({ read }, new Uint8Array());
const throwing = (error) => () => {
  throw error;
};

describe('a case', () => {
  test('passes with a result or a clear refusal', () => {
    expect(verdict(() => undefined)).toBe('accepted');
    expect(verdict(throwing(new InputError(message('file.empty', 'a.txt'))))).toBe('refused');
  });

  test('fails with a crash, an unclear refusal or a huge allocation', () => {
    expect(() => verdict(throwing(new TypeError('crash')))).toThrow('crash');
    expect(() => verdict(throwing(new InputError(message('file.empty', '\x1b[2J'))))).toThrow(
      'Unclear',
    );
    const kept = [];
    expect(() => verdict(() => kept.push(new Uint8Array(4 * MAX_CASE_BYTES)))).toThrow('allocated');
  });
});

describe('a thread', () => {
  async function outcomeOf(code, caps) {
    const script = `import { workerData } from 'node:worker_threads';
      workerData.counters[${FINISHED}] = 7; ${code}`;
    const counters = createCounters();
    const fault = await runJob(
      new URL(`data:text/javascript,${encodeURIComponent(script)}`),
      { counters },
      { caseMs: 30_000, heapMegabytes: 32, processMegabytes: 8192, ...caps },
    );
    return { fault, index: counters[FINISHED] };
  }

  test('that ends by itself has no fault', async () => {
    expect(await outcomeOf('')).toEqual({ fault: undefined, index: 7 });
  });

  test('that throws is reported with the number of its case', async () => {
    const { fault, index } = await outcomeOf('throw new Error("crash")');
    expect([fault, index]).toEqual([expect.stringContaining('crash'), 7]);
  });

  test('that hangs or swells is ended', async () => {
    expect((await outcomeOf('for (;;);', { caseMs: 100 })).fault).toContain('100 ms');
    expect((await outcomeOf('for (;;);', { processMegabytes: 1 })).fault).toContain('1 MB');
    const swell = 'const kept = []; for (;;) kept.push(new Array(1000).fill(0.5));';
    expect((await outcomeOf(swell)).fault).toContain('memory');
  });
});
