/** What is dropped on the page: the files in its folders, and whether it is for Test my program. */
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { OUTPUT_ENDING, SCENE_ENDING } from '#shared/test-files.ts';
import { SLICE_BYTES } from '#ui/kit/browser.ts';

/** An item that is a folder. */
interface Item extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle | null>;
}

/** Folders such as `.git` hold nothing for the page, and thousands of files. */
const UNWANTED_FOLDER = /^\.|^node_modules$/;

/** One scene by itself is not: that opens as a world. */
export async function areForTester(files: readonly File[]): Promise<boolean> {
  const names = files.map(({ name }) => name);
  if (names.some((name) => name.endsWith(OUTPUT_ENDING))) return true;
  if (names.filter((name) => name.endsWith(SCENE_ENDING)).length > 1) return true;
  for (const zip of files.filter(({ name }) => /\.zip$/i.test(name))) {
    // A zip ends with the list of its files' names.
    const end = await zip
      .slice(-SLICE_BYTES)
      .text()
      .catch(() => '');
    if (end.includes(OUTPUT_ENDING) || end.includes(SCENE_ENDING)) return true;
  }
  return false;
}

/** The files in the dropped folders, at any depth. Call it during the `drop` event. */
export async function filesInFolders({ items }: DataTransfer): Promise<File[]> {
  const lists = [...items].map(async (item: Item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry || !isFolder(entry)) return [];
    try {
      // From `file://`, Chromium can read a folder only by its handle. Other browsers give no handle.
      const handle = await item.getAsFileSystemHandle?.();
      return await (handle ? filesUnderHandle(handle) : filesUnderEntry(entry));
    } catch {
      throw new InputError(message('file.unreadable', entry.name));
    }
  });
  return (await Promise.all(lists)).flat();
}

async function filesUnderHandle(folder: FileSystemDirectoryHandle): Promise<File[]> {
  const files: File[] = [];
  for await (const handle of folder.values()) {
    if (handle.kind === 'file') files.push(await handle.getFile());
    else if (!UNWANTED_FOLDER.test(handle.name)) files.push(...(await filesUnderHandle(handle)));
  }
  return files;
}

async function filesUnderEntry(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const files: File[] = [];
  // Each call gives the next hundred or so entries.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (entries.length === 0) return files;
    for (const entry of entries) {
      if (isFile(entry)) files.push(await new Promise((...settle) => entry.file(...settle)));
      else if (isFolder(entry) && !UNWANTED_FOLDER.test(entry.name))
        files.push(...(await filesUnderEntry(entry)));
    }
  }
}

function isFolder(entry: FileSystemEntry): entry is FileSystemDirectoryEntry {
  return entry.isDirectory;
}

function isFile(entry: FileSystemEntry): entry is FileSystemFileEntry {
  return entry.isFile;
}
