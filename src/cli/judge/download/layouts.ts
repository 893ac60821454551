/** How each system says, in the path of a file, whose it is. */
import { decodeName, type Entry } from './entries.ts';
import { ARCHIVE } from './unpack.ts';

export interface Person {
  id: string;
  name: string;
}

export interface Claim extends Person {
  /** Its path in the student's work. It is empty for a file of the system's or the teacher's. */
  own: string;
  /** Only the files of the last attempt count. */
  attempt?: string;
  /** Of two files with one `own`, the later gets that path, and the other its `numbered` one. */
  upload?: number;
  numbered?: string;
}

export interface Layout {
  system: string;
  /** The path of a folder ends with `/`. */
  claim: (path: string) => Claim | undefined;
  /** Whether the names are more than a likeness, where people might give plain ones the same. */
  isGenuine?: (paths: string[], claims: Claim[]) => boolean;
  /** Where the paths do not say enough. It gets their id, all such ids, and the system's files. */
  identify?: (id: string, all: string[], files: Entry[], encoding: string) => Promise<Person>;
}

/** Sakai translates the names of a student's two folders. Under a name unknown here, both count. */
const SAKAI_OWN = /^(?:Submission attachment\(s\)_|提交作业的附件_|[^/]+\/)(.+)/is;
const SAKAI_FEEDBACK = /^[^/]*(feedback|反馈|フィードバック|coment|comment)[^/]*\//i;
const SAKAI_SIGN = /^[^/]*\)[/_](timestamp\.txt|Submission attachment|提交作业的附件)/i;
const SAKAI_COPY = /\+(\d+)(?=\.[^/]+$)/;
const RECEIPT_NAME = /^[^:：\n]+[:：] *(.*?) *\(([^()\n]+)\)\s/;
const RECEIPT_BYTES = 1e6;

export const LAYOUTS: Layout[] = [
  {
    system: 'Moodle',
    claim(path) {
      const match = /^([^/]+?)(?:_(\d+))?_assignsubmission_([a-z]+)_?\/?(.*)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id = name, kind, own] = match;
      return { id, name, own: kind === 'file' ? own : '' };
    },
  },
  {
    system: 'Blackboard',
    claim(path) {
      // The word before the time is "attempt", in the teacher's language.
      const match = /^([^/]+?_[^/]+?)_[^/_]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s.exec(path);
      if (!match) return undefined;
      const [, titleAndId, attempt, own = ''] = match;
      return { id: titleAndId, name: titleAndId, attempt, own };
    },
    identify: blackboardUser,
  },
  {
    system: 'Sakai',
    isGenuine: (paths) => paths.some((path) => SAKAI_SIGN.test(path)),
    claim(path) {
      const match = /^([^/]*?),? ?\(([^()/]+)\)[/_](.*)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id, rest] = match;
      const own = SAKAI_FEEDBACK.test(rest) ? '' : (SAKAI_OWN.exec(rest)?.[1] ?? '');
      const upload = Number(SAKAI_COPY.exec(own)?.[1] ?? 0);
      return { id, name, own: own.replace(SAKAI_COPY, ''), numbered: own, upload };
    },
  },
  {
    system: 'Canvas',
    // Project_2_11810001_Zhang.zip and its fellows would all be student 2's.
    isGenuine: (_, claims) =>
      claims.some(({ id }) => id !== claims[0].id) ||
      claims.filter(({ own }) => ARCHIVE.test(own)).length < 2,
    claim(path) {
      const match =
        /^(?:LATE_)?(anon)_([^/_]+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/.exec(path) ??
        /^([^/]*?)_(?:LATE_|late_)?(\d+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/.exec(path);
      if (!match) return undefined;
      const [, name, id, upload, own = ''] = match;
      // Canvas numbers a file that is sent again.
      return {
        id,
        name,
        own: own.replace(/-\d(?=\.\D+$)/, ''),
        numbered: own,
        upload: Number(upload),
      };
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
