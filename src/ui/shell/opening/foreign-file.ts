// TRANSITION
import type { Message } from '#messages/message.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import { describeForeign } from './read-file.ts';

export function describeForeignFile(name: string, bytes: Uint8Array): Message | undefined {
  return describeForeign(name, kindOfFile(bytes));
}
