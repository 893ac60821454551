import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { InputError } from '#shared/input-error.ts';

/**
 * A world simple enough to work out by hand: each tick adds `rate` to `total`. It is frozen at rate
 * 0, over once the total reaches `goal`, and refuses a tick that would take it past `limit`. Given
 * a `modulus`, it counts in a cycle.
 */
export const tally = {
  name: 'tally',
  rulesVersion: 1,
  commandSchema: v.object({ add: v.optional(v.number()), rate: v.optional(v.number()) }),
  create({ rate = 1, goal = Infinity, limit = Infinity, modulus = Infinity, paddingBytes = 0 }) {
    if (Number.isNaN(rate))
      throw new InputError(message('common.verbatim', 'The rate is not a number.'));
    return createTally({
      total: 0,
      rate,
      goal,
      limit,
      modulus,
      padding: new Uint8Array(paddingBytes),
    });
  },
  open: (snapshot) => createTally({ ...snapshot }),
  writeState({ total, rate, goal, limit, modulus, padding }) {
    const numbers = Float64Array.of(total, rate, goal, limit, modulus);
    return new ByteWriter().column(numbers).column(padding);
  },
  readState: readTally,
  // Counted as if each had its own, so that a small budget is soon full.
  arraysOf: ({ padding }) => [new Uint8Array(padding.length)],
};

function createTally(state) {
  let steps = 0;
  return {
    apply({ add = 0, rate = state.rate }) {
      if (state.total + add < 0)
        return { ok: false, reason: message('common.verbatim', 'The total would be negative.') };
      state = { ...state, total: (state.total + add) % state.modulus, rate };
      return { ok: true, value: undefined };
    },
    step() {
      steps++;
      state.total = (state.total + state.rate) % state.modulus;
      if (state.total > state.limit)
        throw new InputError(message('common.verbatim', 'The total is past its limit.'));
    },
    status() {
      const moving = state.rate === 0 ? 'frozen' : 'live';
      const activity = state.total >= state.goal ? 'over' : moving;
      return { ticksPerSecond: 10, activity, period: state.modulus };
    },
    snapshot: () => ({ ...state }),
    restore(snapshot) {
      state = { ...snapshot };
      steps = 0;
    },
    draw: () => ({ total: state.total, stepsSinceRestore: steps }),
    measure: () => [state.total],
    questions: { times: (factor) => factor * state.total },
    jobs: {
      *count({ to, onStep, onEnd }) {
        try {
          for (let done = 1; done <= to; done++) {
            onStep();
            yield done / to;
          }
          if (to === 0)
            throw new InputError(message('common.verbatim', 'There is nothing to count.'));
          return to;
        } finally {
          onEnd();
        }
      },
    },
  };
}

function readTally(bytes) {
  const reader = new ByteReader(bytes, message('common.verbatim', 'The tally'));
  const [total, rate, goal, limit, modulus] = reader.column(Float64Array);
  const padding = reader.column(Uint8Array);
  reader.finish();
  return { total, rate, goal, limit, modulus, padding };
}
