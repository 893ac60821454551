import { expect, test } from 'vitest';
import { PAIR } from '../testing/pair.ts';
import { rgby } from '../testing/rgby.ts';

function explain(input, cell, tick, ...words) {
  return rgby(['explain', '-', '--cell', String(cell), '--tick', String(tick), ...words], {
    input,
  });
}

test('it names what stopped the cell, and whom it saw', () => {
  expect(JSON.parse(explain(PAIR, 0, 100, '--json').stdout)).toEqual({
    cell: 0,
    tick: 100,
    before: { x: 4, y: 1.5, colour: 'yellow' },
    after: { x: 4, y: 1.5, colour: 'yellow' },
    stoppedBy: { kind: 'cell', id: 1 },
    seen: { red: [1], green: [], blue: [], yellow: [] },
    rule: null,
  });
});

test('those it saw are listed under the colour that they had before the tick', () => {
  const reds = `20 2\n4\n${[1, 3, 5, 7].map((x) => `${x} 1 0.5 9 r\n`).join('')}`;
  const { stdout } = explain(reds, 0, 1);
  expect(stdout).toContain('It moved a full step up');
  expect(stdout).toContain('red: cells 1, 2, 3');
  expect(stdout).toContain('Rule 1 turned it green: 3 red (100%) is at least 3 and over 70%.');
});

test('the second rule is named with its share', () => {
  const blues = Array.from({ length: 10 }, (_, at) => `${5 + 2 * at} 1 0.5 0 b\n`).join('');
  const { stdout } = explain(`30 2\n12\n1 1.48 0.5 99 r\n3 1 0.5 0 y\n${blues}`, 0, 1);
  expect(stdout).toContain('It moved 0.02 up and stopped against the top wall.');
  expect(stdout).toContain(
    'Rule 2 turned it yellow: 1 yellow (9.09%) is at least 1 and under 10%.',
  );
});

test('a cell that is not there, and tick 0, are refused', () => {
  expect(explain(PAIR, 2, 1)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('0 to 1'),
  });
  expect(explain(PAIR, 0, 0)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('from 1'),
  });
});
