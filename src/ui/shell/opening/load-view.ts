import { InputError } from '#shared/input-error.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { ListedWorld, ViewKind } from '../view.ts';

/** Fetches one world's view, and no other's. */
export async function loadView(
  worlds: readonly ListedWorld[],
  name: string,
): Promise<ViewKind<WorldTypes>> {
  const listed = worlds.find((world) => world.name === name);
  if (listed) return (await listed.load()).view;
  const names = worlds.map((world) => world.name).join(', ');
  throw new InputError(`There is no world called “${name}”; the worlds are ${names}.`);
}
