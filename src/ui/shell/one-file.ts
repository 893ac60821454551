/** What the page knows of itself when it is the one-file build, and how any page gets that build. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import {
  LABEL_ID,
  LabelSchema,
  NOTICES_ID,
  ONE_FILE_NAME,
  SCRIPT_ID,
  SLICE_CLASS,
  readSlices,
} from '#shared/one-file.ts';
import { ifAllowed, runSteps } from '#ui/kit/browser.ts';

/** The file's text before and after its script. `one-file-plugin.ts` defines it. */
declare const AROUND_SCRIPT: string[];

export const IS_ONE_FILE = import.meta.env.MODE === 'one-file';

/** Describes the world that this file was exported with, if any. */
export const OWN_WORLD = IS_ONE_FILE
  ? ifAllowed(() => v.parse(LabelSchema, JSON.parse(textOf(LABEL_ID))))
  : undefined;

export function readOwnSession(hash: number): Promise<Uint8Array> {
  const slices = Array.from(
    document.getElementsByClassName(SLICE_CLASS),
    (each) => each.textContent,
  );
  return runSteps(readSlices(slices, hash)).catch(() => {
    throw new InputError(message('oneFile.damaged'));
  });
}

/** The one-file build, with no world in it. */
export async function readOneFileBuild(): Promise<string> {
  if (IS_ONE_FILE) return AROUND_SCRIPT.join(textOf(SCRIPT_ID));
  const fetching = fetch(`./${ONE_FILE_NAME}`).then((response) => response.text());
  // A host may answer with some page of its own for a file that it lacks.
  const page = await fetching.catch(() => '');
  if (page.includes(`<script id="${SCRIPT_ID}"`)) return page;
  throw new InputError(message('page.notFetched', message('oneFile.build')));
}

let ownNotices: string | undefined;

/** Where to read the licences of the page's libraries. */
export function addressOfNotices(): string {
  if (!IS_ONE_FILE) return './third-party-notices.txt';
  const type = 'text/plain;charset=utf-8';
  return (ownNotices ??= URL.createObjectURL(new Blob([textOf(NOTICES_ID)], { type })));
}

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}
