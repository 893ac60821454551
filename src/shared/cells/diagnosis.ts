/** What the search for a program's mistakes found, as the command and the page both tell it. */
import { message, type Code, type Message } from '#messages/message.ts';
import { colourName } from './scene.ts';

type IdIn<Key> = Key extends `mistake.${infer Id}.does` ? Id : never;

/** A mistake exists once the catalogue says what it does. The compiler then asks for the rest. */
export type MistakeId = IdIn<Code>;

/** A program counts cells of one colour where it should count another. */
export interface Miscount {
  meant: number;
  counted: number;
  /** The colour of the cells that do so. Undefined if all cells do. */
  watcher?: number;
}

interface NamedMistake {
  id: MistakeId;
  miscount?: Miscount;
}

export const OUTCOMES = [
  /** The rules themselves give these answers, but for rounding. */
  'right',
  'named',
  /** Known mistakes give these answers, but so would others. */
  'ambiguous',
  /** They are the right answers, in another order. */
  'reordered',
  'unexplained',
  /** The search reached its limit. */
  'unfinished',
] as const;

export interface Diagnosis {
  outcome: (typeof OUTCOMES)[number];
  /** The mistakes that alone can explain the answers. Empty unless the outcome is `named`. */
  mistakes: NamedMistake[];
  /** The ids of those that the answers fit, but do not prove. */
  lookalikes: string[];
}

interface DiagnosisMessages {
  /** Goes before the mistakes, or in their place. */
  heading?: Message;
  mistakes: { id: MistakeId; does: Message; fix: Message }[];
  /** Goes after them. */
  note?: Message;
}

export function describeDiagnosis({ outcome, mistakes, lookalikes }: Diagnosis): DiagnosisMessages {
  if (outcome === 'right') return { mistakes: [] };
  const hasMore = lookalikes.length > 0;
  const named = message('diagnosis.named', mistakes.length, hasMore);
  return {
    heading: outcome === 'named' ? named : message(`diagnosis.${outcome}`),
    mistakes: mistakes.map(({ id, miscount }) => {
      const does = [message(`mistake.${id}.does`)];
      if (miscount) does.push(describeMiscount(miscount));
      return { id, does: message('common.sentences', does), fix: message(`mistake.${id}.fix`) };
    }),
    note: hasMore ? message('diagnosis.lookalikes', lookalikes) : undefined,
  };
}

export function describeMiscount({ meant, counted, watcher }: Miscount): Message {
  const [right, wrong] = [meant, counted].map(colourName);
  if (watcher === undefined) return message('mistake.countsAs', right, wrong);
  const rule = meant === watcher ? 1 : 2;
  return message('mistake.countsInRule', colourName(watcher), rule, wrong, right);
}
