/** Whose each file of a download is. Each system has its own way of saying so in the path. */
import { decodeName, type Entry } from './entries.ts';
import { ARCHIVE } from './unpack.ts';

export interface Submission {
  id: string;
  name: string;
  /** Of the latest attempt, with paths from the top of the student's own work. */
  entries: Entry[];
}

export interface Download {
  system: string;
  submissions: Submission[];
  /** What belongs to nobody. A grade sheet would be among it. */
  loose: Entry[];
}

/** What a path says. It has no `own` path if it is the system's or the teacher's. */
interface Claim {
  id: string;
  name: string;
  own?: string;
  /** Only the files of the greatest count. */
  attempt?: string;
  /** Of two files with one name, only the later counts. */
  upload?: number;
  isReceipt?: boolean;
}

interface Layout {
  system: string;
  claim: (path: string) => Claim | undefined;
  /** What some path must show, where people might name plain folders alike. */
  sign?: RegExp;
}

/** Sakai translates the names of its two folders. The other one holds the teacher's feedback. */
const SAKAI_OWN =
  /^(?:Submission attachment\(s\)|提交[^/_]*|提出[^/_]*|Adjuntos de la entrega)[/_](.+)/is;
const RECEIPT_NAME = /^[^:：\n]+[:：]\s*(.*?)\s*\(([^()]+)\)\s*$/m;
const RECEIPT_BYTES = 1e6;

const LAYOUTS: Layout[] = [
  {
    system: 'Moodle',
    claim(path) {
      const match = /^([^/]+?)(?:_(\d+))?_assignsubmission_([a-z]+)_?\/?(.*)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id = name, kind, own] = match;
      return { id, name, own: kind === 'file' ? own : undefined };
    },
  },
  {
    system: 'Blackboard',
    claim(path) {
      // The word before the time is "attempt", in the teacher's language.
      const match = /^([^/]+_[^/]+)_[^/_]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/s.exec(path);
      if (!match) return undefined;
      const [, titleAndId, attempt, own] = match;
      return { id: titleAndId, name: '', attempt, own, isReceipt: !own };
    },
  },
  {
    system: 'Sakai',
    sign: /^grades\.(csv|xlsx?)$|\)[/_](timestamp\.txt|Submission attachment|提交作业的附件)/,
    claim(path) {
      const match = /^([^/]*?),? ?\(([^()/]+)\)(?:[/_](.*))?$/s.exec(path);
      if (!match) return undefined;
      const [, name, id, rest = ''] = match;
      const own = SAKAI_OWN.exec(rest)?.[1];
      return { id, name, ...(own && withoutCopyNumber(own, /\+(\d+)(?=\.[^/]+$)/)) };
    },
  },
  {
    system: 'Canvas',
    claim(path) {
      const match =
        /^(?:LATE_)?(anon)_([^/_]+)_(?:(\d+)_(.+)|(?:text|link)\.html)$/s.exec(path) ??
        /^([^/]*?)_(?:LATE_|late_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)$/s.exec(path);
      if (!match) return undefined;
      const [, name, id, upload, own = ''] = match;
      return { id, name, own: own.replace(/-\d(?=\.[^/]+$)/, ''), upload: Number(upload) };
    },
  },
];

/** `isLoneFile` says whether a file with no folder around it is somebody's whole submission. */
export async function sortDownload(
  all: Entry[],
  options: { encoding: string; isZip: boolean; isLoneFile: (name: string) => boolean },
): Promise<Download> {
  const isWork = ({ path, kind }: Entry): boolean =>
    path.length > 1 || kind === 'folder' || ARCHIVE.test(path[0]) || options.isLoneFile(path[0]);
  let plain = visible(all);
  // A download may be wrapped in folders. So may one student's work, but hardly in a zip of a class.
  for (let level = plain; ;) {
    const layout = LAYOUTS.find((each) => fits(each, level, isWork));
    if (layout)
      return sorted(
        level,
        layout.system,
        ({ path }) => layout.claim(path.join('/')),
        options.encoding,
      );
    const tops = topNames(level.filter(isWork));
    if (options.isZip && tops.length > 1) plain = level;
    if (tops.length !== 1) break;
    level = visible(level.flatMap((entry) => below(tops[0], entry)));
  }
  const plainClaim = (entry: Entry): Claim | undefined => {
    const [top, ...rest] = entry.path;
    if (!isWork(entry)) return undefined;
    if (rest.length > 0 || entry.kind === 'folder')
      return { id: top, name: top, own: rest.join('/') };
    const name = top.replace(/(\.tar)?\.\w+$/, '');
    return { id: name, name, own: top };
  };
  return sorted(plain, 'plain folders', plainClaim, options.encoding);
}

/** It must explain most of what could be somebody's work. */
function fits({ claim, sign }: Layout, level: Entry[], isWork: (entry: Entry) => boolean): boolean {
  if (sign && !level.some(({ path }) => sign.test(path.join('/')))) return false;
  const claimed = topNames(level).filter((name) => claim(name));
  const others = topNames(level.filter(isWork)).filter((name) => !claim(name));
  return claimed.length > others.length;
}

async function sorted(
  level: Entry[],
  system: string,
  claimOf: (entry: Entry) => Claim | undefined,
  encoding: string,
): Promise<Download> {
  const byId = new Map<string, (Claim & { entry: Entry })[]>();
  const loose: Entry[] = [];
  for (const entry of level) {
    const claim = claimOf(entry);
    if (!claim) loose.push(entry);
    else (byId.get(claim.id) ?? byId.set(claim.id, []).get(claim.id))?.push({ ...claim, entry });
  }
  const submissions: Submission[] = [];
  for (const [id, claims] of byId) {
    const work = claims.filter(({ own }) => own);
    const attempt = work
      .map((each) => each.attempt)
      .sort()
      .at(-1);
    const newestFirst = work
      .filter((each) => each.attempt === attempt)
      .sort((a, b) => (b.upload ?? 0) - (a.upload ?? 0));
    const entries = newestFirst.map(({ entry, own = '' }) => ({ ...entry, path: own.split('/') }));
    const receipt = claims.find(({ isReceipt }) => isReceipt)?.entry;
    const person =
      system === 'Blackboard' && (await blackboardUser(id, [...byId.keys()], receipt, encoding));
    submissions.push({ id, name: claims[0].name || id, ...person, entries });
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return { system, submissions: submissions.sort((a, b) => compare(a.id, b.id)), loose };
}

/** Both a title and an id may have `_`. Only the receipt has the name. */
async function blackboardUser(
  titleAndId: string,
  all: string[],
  receipt: Entry | undefined,
  encoding: string,
): Promise<{ id: string; name: string }> {
  const isSmall = receipt && receipt.bytes < RECEIPT_BYTES;
  const bytes = isSmall ? await receipt.read().catch(() => undefined) : undefined;
  const [, name, id] = RECEIPT_NAME.exec(bytes ? decodeName(bytes, encoding) : '') ?? [];
  if (id && titleAndId.endsWith(`_${id}`)) return { id, name };
  const words = titleAndId.split('_');
  const own = words.findIndex((word, at) => all.some((other) => other.split('_')[at] !== word));
  const rest = words.slice(own).join('_');
  return { id: rest, name: rest };
}

function withoutCopyNumber(path: string, number: RegExp): Pick<Claim, 'own' | 'upload'> {
  return { own: path.replace(number, ''), upload: Number(number.exec(path)?.[1] ?? 0) };
}

function visible(entries: Entry[]): Entry[] {
  return entries.filter(({ path: [top] }) => !/^(\.|$)/.test(top));
}

function topNames(entries: Entry[]): string[] {
  return [...new Set(entries.map(({ path }) => path[0]))];
}

function below(top: string, entry: Entry): Entry[] {
  const [first, ...path] = entry.path;
  return first === top && path.length > 0 ? [{ ...entry, path }] : [];
}
