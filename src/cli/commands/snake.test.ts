import { describe, expect, it } from 'vitest';
import { rgby } from '../testing/rgby.ts';

const snake = (words) => rgby(['snake', ...words.split(' ')]);

describe('rgby snake', () => {
  it('wins every game on a board with an even side', () => {
    const { stdout, stderr } = snake('--runs 20 --size 7x10 --seed 3 --json');
    expect(JSON.parse(stdout)).toEqual({ runs: 20, wins: 20, steps: expect.any(Number) });
    expect(stderr).toBe('');
  });

  it('promises no win on a board with two odd sides, and ends', () => {
    const { status, stdout, stderr } = snake('--runs 5 --size 7x5');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Won \d of 5 games on 7x5/);
    expect(stderr).toContain('not promised');
  });

  it.each(['3x20', '20x201', 'large'])('refuses the size %s with the allowed range', (size) => {
    const { status, stdout, stderr } = snake(`--size ${size}`);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('from 4 to 200');
  });
});
