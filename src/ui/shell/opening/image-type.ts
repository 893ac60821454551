// TRANSITION
import { kindOfFile } from '#shared/cells/files/file-kind.ts';

export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const kind = kindOfFile(bytes);
  return kind === 'svg' ? 'image/svg+xml' : kind === 'bitmap' ? '' : undefined;
}
