import { holdsUserInput, type Work } from '#ui/autosave/entry.ts';
import type { OpenRequest } from './world-opener.ts';

export type UnclaimedRequest = Omit<OpenRequest, 'claim'>;

/** What this page has had open, so that Back, Forward and a change of world can return to it. */
export class VisitedWork {
  readonly #lastIds = new Map<string, string>();
  readonly #successorIds = new Map<string, string>();
  readonly #remakes = new Map<string, UnclaimedRequest>();

  note(work: Work, request: UnclaimedRequest): void {
    this.#lastIds.set(work.world, work.id);
    this.#successorIds.delete(work.id);
    const formerId = request.work.id ?? work.id;
    if (formerId !== work.id) this.#successorIds.set(formerId, work.id);
    if (request.newWorld && !holdsUserInput(work)) this.#remakes.set(work.id, request);
  }

  lastIdIn(world: string): string | undefined {
    return this.#lastIds.get(world);
  }

  /** Work goes on under another id when it is opened while another tab may have it. */
  presentId(id: string): string {
    const successorId = this.#successorIds.get(id);
    return successorId === undefined ? id : this.presentId(successorId);
  }

  /** How to make work again that opened with nothing of the user's in it, and so may not be kept. */
  remake(id: string): UnclaimedRequest | undefined {
    return this.#remakes.get(id);
  }
}
