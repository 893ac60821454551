/** Opens what a link names or a file holds. Call these from an action that the opener has enqueued. */
import { message } from '#messages/message.ts';
import { kindOfFile, type FileKind } from '#shared/cells/files/file-kind.ts';
import { InputError } from '#shared/input-error.ts';
import {
  namesWorld,
  readRun,
  requireWhole,
  unpackLinkContent,
  type LinkAddress,
} from '#shared/link.ts';
import type { WorldTypes } from '#shared/protocol.ts';
import { isMeantAsSession } from '#shared/session/envelope.ts';
import { presentTitle } from '#ui/autosave/entry.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import { OWN_WORLD, readOwnSession } from '#ui/shell/one-file.ts';
import type { NewWorld, ViewKind } from '#ui/shell/view.ts';
import { areForTester } from './dropped-files.ts';
import { describeForeign, fetchServedFile, readFile } from './read-file.ts';
import { requestToLoad, requestToMake, type WorldOpener } from './world-opener.ts';

interface ReadFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  kind: FileKind;
}

/** A link that names nothing in its world opens the one that this file was exported with, or a default. */
export async function openLink(opener: WorldOpener, link: LinkAddress): Promise<boolean> {
  const world = link.parameters.get('world') ?? OWN_WORLD?.world;
  if (!OWN_WORLD || world !== OWN_WORLD.world || namesWorld(link)) return openNamed(opener, link);
  const { titleMessage, hash } = OWN_WORLD;
  const title = presentTitle(OWN_WORLD);
  const session = await opener.tray.during(message('open.reading', title), () =>
    readOwnSession(hash),
  );
  const { journal, work } = requestToLoad(title, session);
  // The file keeps the original, so Recent work need not, until it is edited.
  return opener.open({ journal, work: { ...work, titleMessage, isCopy: true }, isOwnWorld: true });
}

async function openNamed(opener: WorldOpener, link: LinkAddress): Promise<boolean> {
  requireWhole(link);
  const { parameters, fragment } = link;
  const served = parameters.get('file');
  if (served !== null) return openFile(opener, await read(opener, await fetchServedFile(served)));

  const content = fragment ? unpackLinkContent(fragment) : undefined;
  const kind = await opener.loadView(parameters.get('world') ?? opener.worlds[0].name);
  const made = kind.fromLink(parameters, content);
  const title = parameters.get('title')?.trim() ?? '';
  const { changes, tick } = readRun(parameters);
  const request = requestToMake(kind.name, { ...made, title: title || made.title, tick });
  return opener.open({ ...request, journal: { ...request.journal, changes } });
}

export function openDefault(opener: WorldOpener, world: string): Promise<boolean> {
  return openNamed(opener, linkTo(world));
}

export function linkTo(world: string): LinkAddress {
  return { parameters: new URLSearchParams({ world }), fragment: '' };
}

/**
 * Attachments open last, so that answers may come together with their scene. Only a program's outputs
 * are looked for `inFolders`.
 */
export async function openFiles(
  opener: WorldOpener,
  files: readonly File[],
  inFolders: readonly File[] = [],
): Promise<boolean> {
  const all = [...files, ...inFolders];
  if (await areForTester(all)) return offerOutputs(opener, all);
  const attachments: ReadFile[] = [];
  const openOrPutOff = async (unread: File): Promise<boolean> => {
    const file = await read(opener, unread);
    if (file.kind !== 'answers' || isMeantAsSession(file.name, file.bytes))
      return openFile(opener, file);
    attachments.push(file);
    return false;
  };
  let hasOpened = false;
  for (const file of files) if (await openOrPutOff(file).catch(opener.report)) hasOpened = true;

  // Skip the answers if their scene failed to open.
  if (attachments.length < files.length && !hasOpened) return false;
  for (const file of attachments) {
    if (await attach(opener, file).catch(opener.report)) hasOpened = true;
  }
  return hasOpened;
}

async function read({ tray }: WorldOpener, file: File): Promise<ReadFile> {
  const { name } = file;
  const bytes = await tray.during(message('open.reading', name), () => readFile(file));
  return { name, bytes, kind: kindOfFile(bytes) };
}

async function openFile(opener: WorldOpener, { name, bytes, kind }: ReadFile): Promise<boolean> {
  if (kind === 'bitmap' || kind === 'svg') return offerImage(opener, new File([bytes], name));
  try {
    if (isMeantAsSession(name, bytes)) return await opener.open(requestToLoad(name, bytes));
    const view = await viewFor(opener, name);
    const newWorld = view?.fromFile?.(name, bytes);
    if (!view || !newWorld) throw new InputError(message('open.unknownFile', name));
    return await opener.open(requestToMake(view.name, newWorld, true));
  } catch (error) {
    const foreign = error instanceof InputError && describeForeign(name, kind);
    throw foreign ? new InputError(foreign) : error;
  }
}

/** No world opens yet: the dialog shows a preview, and the user decides. */
async function offerImage(opener: WorldOpener, image: File): Promise<false> {
  const listed = opener.worlds.find((world) => world.loadImageDialog !== undefined);
  const dialog = await listed?.loadImageDialog?.();
  if (!listed || !dialog) throw new InputError(message('open.unknownFile', image.name));
  await opener.tray.during(message('open.reading', image.name), () =>
    dialog.offerImage(image, (newWorld) =>
      opener.enqueue(() => opener.open(requestToMake(listed.name, newWorld))),
    ),
  );
  opener.current?.mounted.view.lookAway?.();
  return false;
}

async function offerOutputs(opener: WorldOpener, files: readonly File[]): Promise<false> {
  const listed = opener.worlds.find((world) => world.loadTester !== undefined);
  if (!listed?.loadTester) throw new InputError(message('open.unknownFile', files[0].name));
  const tester = await fetchCode(message('tester.title'), listed.loadTester());
  const open = (newWorld: NewWorld): Promise<boolean> =>
    opener.enqueue(() => opener.open(requestToMake(listed.name, newWorld)));
  await tester.openTester({ open, clearAlert: () => opener.tray.clearAlert() }, files);
  opener.current?.mounted.view.lookAway?.();
  return false;
}

/** If the open world does not take it, the file is tried as a world, so that the error says what it is. */
async function attach(opener: WorldOpener, file: ReadFile): Promise<boolean> {
  const kind = await viewFor(opener, file.name);
  const mounted = opener.current?.mounted;
  if (!mounted?.view.attach || mounted.kind !== kind) return openFile(opener, file);
  await mounted.view.attach(file.name, file.bytes);
  return false;
}

async function viewFor(
  { worlds }: WorldOpener,
  fileName: string,
): Promise<ViewKind<WorldTypes> | undefined> {
  return (await worlds.find((world) => world.opensFile?.(fileName))?.load())?.view;
}
