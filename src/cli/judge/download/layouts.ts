/** How each system says, in the path of a file, whose it is. */
import { decodeName, type Entry } from './entries.ts';

export interface Person {
  id: string;
  name: string;
}

export interface Claim extends Person {
  /** Its path in the student's work. It is empty for a file of the system's or the teacher's. */
  own: string;
  /** Only the files of the last attempt count. */
  attempt?: string;
  /** Of two files with one path, only the later counts. */
  upload?: number;
}

export interface Layout {
  system: string;
  /** The path of a folder ends with `/`. */
  claim: (path: string) => Claim | undefined;
  /** What some path must show, where people might name plain folders alike. */
  sign?: RegExp;
  /** Where the paths do not say enough. It gets their id, all such ids, and the system's files. */
  identify?: (id: string, all: string[], files: Entry[], encoding: string) => Promise<Person>;
}

/** Sakai translates the names of its two folders. The other one holds the teacher's feedback. */
const SAKAI_OWN =
  /^(?:Submission attachment\(s\)|提交[^/_]*|提出[^/_]*|Adjuntos de la entrega)[/_](.+)/is;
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
      const match = /^([^/]+_[^/]+)_[^/_]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s.exec(path);
      if (!match) return undefined;
      const [, titleAndId, attempt, own = ''] = match;
      return { id: titleAndId, name: titleAndId, attempt, own };
    },
    identify: blackboardUser,
  },
  {
    system: 'Sakai',
    sign: /^grades\.(csv|xlsx?)$|\)[/_](timestamp\.txt|Submission attachment|提交作业的附件)/,
    claim(path) {
      const match = /^([^/]*?),? ?\(([^()/]+)\)[/_](.*)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id, rest] = match;
      const own = SAKAI_OWN.exec(rest)?.[1] ?? '';
      const upload = Number(SAKAI_COPY.exec(own)?.[1] ?? 0);
      return { id, name, own: own.replace(SAKAI_COPY, ''), upload };
    },
  },
  {
    system: 'Canvas',
    claim(path) {
      const match =
        /^(?:LATE_)?(anon)_([^/_]+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/.exec(path) ??
        /^([^/]*?)_(?:LATE_|late_)?(\d+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/.exec(path);
      if (!match) return undefined;
      const [, name, id, upload, own = ''] = match;
      // Canvas numbers a file that is sent again.
      return { id, name, own: own.replace(/-\d(?=\.\D+$)/, ''), upload: Number(upload) };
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
