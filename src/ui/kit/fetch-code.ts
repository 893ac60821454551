import { InputError } from '#shared/input-error.ts';

/** Waits for a dynamic `import()`. A browser may remember that one failed until the page is reloaded. */
export function fetchCode<Module>(what: string, loading: Promise<Module>): Promise<Module> {
  return loading.catch(() => {
    throw new InputError(
      `${what} could not be fetched. Check the connection, and reload the page if it fails again.`,
    );
  });
}
