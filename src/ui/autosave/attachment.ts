import * as v from 'valibot';

/** A file is stored in one piece, and a larger one would hold up the page. */
export const MAX_ATTACHMENT_BYTES = 32_000_000;

/** A file that is about a piece of work, as answers are about a scene. */
export interface Attachment {
  name: string;
  bytes: Uint8Array;
  /** What the world's view made of the file, in a form of its own. */
  results: unknown;
}

/** A stored format. */
export const AttachmentSchema: v.GenericSchema<Attachment> = v.object({
  name: v.string(),
  bytes: v.instance(Uint8Array),
  results: v.unknown(),
});
