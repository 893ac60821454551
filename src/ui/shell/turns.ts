/** Returns a function that runs each task once those given to it earlier have settled. */
export function takeTurns(): <Value>(task: () => Promise<Value>) => Promise<Value> {
  let last: Promise<unknown> = Promise.resolve();
  // The caller gets a promise of its own, so a failure that it ignores still counts as unhandled.
  return async (task) => {
    const outcome = last.then(task);
    last = outcome.catch(() => undefined);
    return outcome;
  };
}
