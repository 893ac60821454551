/** How each learning platform says, in the path of a downloaded file, whose file it is. */
import { decodeName, type Entry } from './entries.ts';
import { ARCHIVE } from './unpack.ts';

export interface Person {
  id: string;
  name: string;
}

/** Whose a file is, and which of their files. */
export interface Origin extends Person {
  /** Its path in the submission. It is empty for a file of the system's or the teacher's. */
  own: string;
  /** Only the files of the last attempt count. */
  attempt?: string;
  /** Of two files with one `own`, the later gets that path, and the other its `numbered` one. */
  upload?: number;
  numbered?: string;
}

export interface Layout {
  system: 'moodle' | 'blackboard' | 'sakai' | 'canvas' | 'plain';
  /** The path of a folder ends with `/`. */
  originOf: (path: string) => Origin | undefined;
  /** A further check, for a system whose names people might also give to plain files. */
  isGenuine?: (paths: string[], origins: Origin[]) => boolean;
  /** Finds the real id and name, from the id in the path, all such ids, and the system's files. */
  identify?: (id: string, all: string[], files: Entry[], encoding: string) => Promise<Person>;
}

/** Sakai translates the names of a student's two folders. Under a name unknown here, both count. */
const SAKAI_OWN = /^(?:Submission attachment\(s\)_|提交作业的附件_|[^/]+\/)(.+)/is;
const SAKAI_FEEDBACK = /^[^/]*(feedback|反馈|フィードバック|coment|comment)[^/]*\//i;
const SAKAI_SIGN = /^[^/]*\)[/_](timestamp\.txt|Submission attachment|提交作业的附件)/i;
/** How each numbers a file that is sent again: `A+1.java` and `A-1.java`. */
const SAKAI_COPY = /\+(\d+)(?=\.[^/]+$)/;
const CANVAS_COPY = /-\d(?=\.\D+$)/;
const RECEIPT_NAME = /^[^:：\n]+[:：] *(.*?) *\(([^()\n]+)\)\s/;
const RECEIPT_BYTES = 1e6;

export const LAYOUTS: Layout[] = [
  {
    system: 'moodle',
    originOf(path) {
      const match = /^([^/]+?)(?:_(\d+))?_assignsubmission_([a-z]+)_?\/?(.*)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id = name, kind, own] = match;
      return { id, name, own: kind === 'file' ? own : '' };
    },
  },
  {
    system: 'blackboard',
    originOf(path) {
      // The word before the time is "attempt", in the teacher's language.
      const match = /^([^/]+?_[^/]+?)_[^/_]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s.exec(path);
      if (!match) return undefined;
      const [, titleAndId, attempt, own = ''] = match;
      return { id: titleAndId, name: titleAndId, attempt, own };
    },
    identify: blackboardUser,
  },
  {
    system: 'sakai',
    isGenuine: (paths) => paths.some((path) => SAKAI_SIGN.test(path)),
    originOf(path) {
      const match = /^([^/]*?),? ?\(([^()/]+)\)[/_](.*)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id, rest] = match;
      const own = SAKAI_FEEDBACK.test(rest) ? '' : (SAKAI_OWN.exec(rest)?.[1] ?? '');
      const upload = Number(SAKAI_COPY.exec(own)?.[1] ?? 0);
      return { id, name, own: own.replace(SAKAI_COPY, ''), numbered: own, upload };
    },
  },
  {
    system: 'canvas',
    // Otherwise every file named like Project_2_11810001_Zhang.zip would count as student 2's.
    isGenuine: (_, origins) =>
      origins.some(({ id }) => id !== origins[0].id) ||
      origins.filter(({ own }) => ARCHIVE.test(own)).length < 2,
    originOf(path) {
      const match =
        /^(?:LATE_)?(anon)_([^/_]+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/.exec(path) ??
        /^([^/]*?)_(?:LATE_|late_)?(\d+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/.exec(path);
      if (!match) return undefined;
      const [, name, id, upload, own = ''] = match;
      return { id, name, own: own.replace(CANVAS_COPY, ''), numbered: own, upload: Number(upload) };
    },
  },
];

/** Only a receipt has the name. Without one, the id is what follows the title that all share. */
async function blackboardUser(
  titleAndId: string,
  all: string[],
  receipts: Entry[],
  encoding: string,
): Promise<Person> {
  const receipt = receipts.find(({ bytes }) => bytes < RECEIPT_BYTES);
  const bytes = await receipt?.read().catch(() => undefined);
  const [, name, id] = RECEIPT_NAME.exec(bytes ? decodeName(bytes, encoding) : '') ?? [];
  if (id && titleAndId.endsWith(`_${id}`)) return { id, name };
  const words = titleAndId.split('_');
  const first = words.findIndex((word, at) => all.some((other) => other.split('_')[at] !== word));
  const rest = words.slice(first).join('_');
  return { id: rest, name: rest };
}
