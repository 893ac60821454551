/** A row of column names is skipped, but only if it agrees with the order that we read in. */
import { quote } from '#shared/quote.ts';

const HEADER_COLUMNS = ['width', 'height'];
export const CELL_COLUMNS = ['x', 'y', 'radius', 'range', 'colour'];
export const QUERY_COLUMNS = ['time', 'id'];
export const ANSWER_COLUMNS = ['x', 'y', 'colour'];

/**
 * What people call each column, and the quantities that they may have put in its place. In a name
 * of several words the first entry that fits any of them wins, as in "view_radius" and "time(ms)".
 */
const NAMES: [quantity: string, pattern: RegExp][] = [
  ['diameter', /^(diameter|直径|直徑)$/],
  ['ticks', /^(ticks?|frames?|ms|milliseconds?|mins?|minutes?|帧数?|毫秒|分钟)$/],
  ['range', /^(p|range|perception|sight|vision|view|范围|範圍|(感知|视野|視野).{0,2})$/],
  ['colour', /^(colou?r|rgby|颜色|顏色)$/],
  ['width', /^(w|width|[宽寬]度?)$/],
  ['height', /^(h|height|高度?)$/],
  ['x', /^((pos|c)?x(pos)?|x?[横橫])$/],
  ['y', /^((pos|c)?y(pos)?|y?[纵縱])$/],
  ['radius', /^(r|rad|radius|size|半径|半徑)$/],
  ['time', /^(t|time|secs?|seconds?|时间|時間|时刻|秒)$/],
  ['id', /^(id|index|idx|no|编号|編號|序号)$/],
  ['colour', /^c$/],
];
/** Rules out most words at once, for files that have a comment on every row. */
const ANY_NAME = new RegExp(NAMES.map(([, pattern]) => pattern.source).join('|'));
const STANDS_FOR: Partial<Record<string, string>> = { diameter: 'radius', ticks: 'time' };

/** Words that go with a name, as in "cell id" and "x坐标", and are none by themselves. */
const QUALIFIER = /^(|m|s|cell|query|world|pos|position|coord|coordinate|cent(er|re))$/;
const CHINESE_QUALIFIERS = /细胞|查询|世界|场地|初始|圆心|位置|[坐座][标標]|轴|的/g;

/** A note in brackets, such as a unit. */
export const NOTE = /\s*[([]([^()[\]]*)[)\]]/g;

type Named = (string | undefined)[];

/** Why a line of names cannot stand above `columns`. Names that we do not know say nothing. */
export function namesFault(line: string, columns: string[]): string | undefined {
  return fits(quantitiesIn(line), columns) ? undefined : wrongOrder(line, columns);
}

/**
 * As `namesFault`, for a title or a comment. Prose mentions columns too, so a remark counts only if
 * it is a list of one row's names: perhaps after a label, and with at most one other word after it.
 */
export function remarkFault(line: string): string | undefined {
  const bracketed = /^[#\s]*[\p{L}]+\s*\(([^()]*)\)\s*$/u.exec(line)?.[1];
  const named = quantitiesIn(bracketed ?? line.replace(/^[^:(]*:/, ''));
  const columns = [CELL_COLUMNS, ANSWER_COLUMNS, HEADER_COLUMNS, QUERY_COLUMNS].find((row) => {
    if (named.length < row.length || named.length > row.length + 1) return false;
    const known = named.slice(0, row.length).flatMap((name) => standsFor(name) ?? []);
    const isOfRow = known.every((name) => row.includes(name));
    return isOfRow && new Set(known).size > row.length / 2;
  });
  if (!columns) return undefined;
  // A first word that we do not know may be a label, which would put every name a place late.
  const hasKnownPlaces = named.length === columns.length && named[0] !== undefined;
  const isRight = (hasKnownPlaces ? fits : isInOrder)(named.slice(0, columns.length), columns);
  return isRight ? undefined : wrongOrder(line, columns);
}

function fits(named: Named, columns: string[]): boolean {
  const isInPlace = named.every((name, at) => name === undefined || name === columns[at]);
  return isInPlace || (named.length !== columns.length && isInOrder(named, columns));
}

function isInOrder(named: Named, columns: string[]): boolean {
  const places = named.flatMap((name) => (name === undefined ? [] : columns.indexOf(name)));
  return places.every((place, at) => place > (at === 0 ? -1 : places[at - 1]));
}

function standsFor(name: string | undefined): string | undefined {
  return name && (STANDS_FOR[name] ?? name);
}

function wrongOrder(line: string, columns: string[]): string {
  return `the columns are named ${quote(line)}, but they must be: ${columns.join(' ')}`;
}

/** What each name on a line stands for, if we know it. */
function quantitiesIn(line: string): Named {
  const names = line
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/\br\W{1,2}g\W{1,2}b\W{1,2}y\b/, 'rgby')
    .replace(/(perception|view|vision|sight) range|(?<=radius\W+)perception radius/, 'range')
    .replace(NOTE, (_, note: string) => `_${note.replace(/[\s,;]/g, '_')}`)
    .replace(CHINESE_QUALIFIERS, '')
    .split(/[\s,;、|"]+/)
    .filter((name) => /[\p{L}\d]/u.test(name));
  const named = names.map(quantityOf);
  // "cell" qualifies in "cell id" and "cell x", but in "time cell" it is the id.
  const cellIsId = named.map(standsFor).includes('time') && !named.includes('id');
  return names.flatMap((name, at) => {
    if (cellIsId && name === 'cell') return ['id'];
    return QUALIFIER.test(name) ? [] : [named[at]];
  });
}

function quantityOf(name: string): string | undefined {
  const words = name.split(/\P{L}+/u).filter((word) => ANY_NAME.test(word));
  if (words.length === 0) return undefined;
  return NAMES.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}
