// TRANSITION: goes when bench/grade.ts and docs/examples.test.ts import mistakes.ts.
import { MISTAKES as ALL } from './mistakes.ts';

export const MISTAKES: readonly { id: string }[] = ALL;
