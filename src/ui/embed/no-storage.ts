import type { NavigationParts } from '#ui/shell/opening/navigation.ts';
import type { OpenerParts } from '#ui/shell/opening/world-opener.ts';

const nothing = (): undefined => undefined;
const soonNothing = (): Promise<undefined> => Promise.resolve(undefined);

/** All through which opening a world would reach the visitor's work, or the history of their tab. */
export const NO_STORAGE = {
  store: { list: () => Promise.resolve([]), read: soonNothing, readAttachment: soonNothing },
  autosave: { saveLast: () => Promise.resolve(true), begin: soonNothing, follow: nothing },
  attachments: { save: soonNothing },
  claim: () => Promise.resolve({ id: 'embedded', wasTaken: false, release: nothing }),
  preview: () => ({}),
  confirmLoss: () => true,
  notifyOnArrival: nothing,
  rememberWork: nothing,
  rememberFallback: nothing,
  isGameOver: () => false,
} satisfies Partial<NavigationParts & OpenerParts>;
