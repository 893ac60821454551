import { message, type Message } from '#messages/message.ts';
import { formFault, passedOverNote, readAnswers } from '#shared/cells/files/read-answers.ts';
import { InputError } from '#shared/input-error.ts';
import type { Reply } from './examinee.ts';

export type Reading = Pick<Reply, 'given' | 'trouble'> & { passedOver?: Message };

/** The `count` answers in what a program printed, or else what is wrong with it. */
export function readReply(output: Uint8Array, count: number): Reading {
  try {
    const given = readAnswers(output);
    const fault = formFault(given, count);
    if (fault) return { trouble: { verdict: 'bad-output', fault } };
    return { given, passedOver: passedOverNote(given) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A refusal's first value is the file's name. As a message, it can be worded in any language.
    const reason = { ...error.reason, values: error.reason.values.with(0, message('output.name')) };
    return { trouble: { verdict: 'bad-output', fault: message('output.refused', reason) } };
  }
}
