/**
 * Column names, in a heading or a comment. They are skipped, but only if they agree with the order
 * that we read in: `x y range radius colour` would otherwise give another scene in silence.
 */
import { message, type Message } from '#messages/message.ts';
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
/** Quantities that people put in a column's place by mistake. */
const STANDS_FOR: Partial<Record<string, string>> = { diameter: 'radius', ticks: 'time' };

/** Words that go with a name, as in "cell id" and "x坐标", and are none by themselves. */
const QUALIFIER = /^(|m|s|cell|query|world|pos|position|coord|coordinate|cent(er|re))$/;
const CHINESE_QUALIFIERS = /细胞|查询|世界|场地|初始|圆心|位置|[坐座][标標]|轴|的/g;

/** A note in brackets, such as a unit. */
export const NOTE = /\s*[([]([^()[\]]*)[)\]]/g;

/** The quantity that each word of a line names, or undefined if we do not know the word. */
type Named = (string | undefined)[];

interface Name {
  text: string;
  /** What it stands for, if we know it. */
  quantity: string | undefined;
}

/** Words that join others into a sentence, and that no column is called. */
const JOINING_WORD =
  /(^|\s)(and|or|of|the|is|are|was|to|in|on|at|by|for|with|not|per|than|vs|only|all|each|has|have)(\s|$)/i;
/** `no` and `min` name columns, but in a phrase such as "no time limit" they are plain English. */
const EVERYDAY_NAME = /(?<!cell)(^|\s)(no|min)\s|\b(tick|frame) no$/i;
/** Names that do not say which column they mean, but do belong in a list of columns. */
const VAGUE_NAME =
  /^(n|m|count|cells|number|num|type|kind|class|state|col|farbe|couleur|colore|cor|kleur|цвет|类型|色)$/;
/** A label that announces a list of columns, as in "columns: x y colour". */
const LIST_LABEL =
  /col(umn)?s?\b|field|format|order|header|row|line|cell|quer|world|size|answer|result|input|output|data|列|格式|字段|细胞|查询/i;

/** Why a line of names cannot stand above `columns`. Names that we do not know say nothing. */
export function namesFault(line: string, columns: string[]): Message | undefined {
  const named = namesIn(line).map(({ quantity }) => quantity);
  const words = line.replace(NOTE, '');
  const isMostlyNames = 2 * named.filter(Boolean).length > named.length;
  const isOfRow = named.every((name) => !name || columns.includes(standsFor(name) ?? name));
  const fillsRow = named.length === columns.length && isOfRow;
  const isList = fillsRow || (isMostlyNames && !EVERYDAY_NAME.test(words));
  const isProse = !isList || (JOINING_WORD.test(words) && named.includes(undefined));
  return isProse || fits(named, columns) ? undefined : wrongOrder(line, columns);
}

/**
 * As `namesFault`, for a title or a comment. Prose mentions columns too, so a remark counts only if
 * it is a list of the names of one of `rows`: perhaps after a label, and with at most one more name.
 */
export function remarkFault(
  line: string,
  rows = [CELL_COLUMNS, ANSWER_COLUMNS, HEADER_COLUMNS, QUERY_COLUMNS],
): Message | undefined {
  const parts = /^[#\s]*(\p{L}+)\s*\(([^()]*)\)\s*$/u.exec(line) ?? /^([^:(]*):(.*)/.exec(line);
  const [label, list] = parts ? parts.slice(1) : [undefined, line];
  const names = namesIn(list);
  const named = names.map(({ quantity }) => quantity);
  const columns = rows.find((row) => {
    if (named.length < row.length || named.length > row.length + 1) return false;
    const known = named.slice(0, row.length).flatMap((name) => standsFor(name) ?? []);
    const isOfRow = known.every((name) => row.includes(name));
    return isOfRow && new Set(known).size > row.length / 2;
  });
  if (!columns || !isListOfNames(list, names, columns)) return undefined;
  // After a label such as "Checked by", single letters are somebody's initials.
  const areInitials = names.every(({ text, quantity }) => !quantity || /^[a-z]\W?$/.test(text));
  if (label !== undefined && !LIST_LABEL.test(label) && areInitials) return undefined;
  // An unknown first word may be a label. Then only the names' order counts, and not their places.
  const hasKnownPlaces = named.length === columns.length && named[0] !== undefined;
  const isRight = (hasKnownPlaces ? fits : isInOrder)(named.slice(0, columns.length), columns);
  return isRight ? undefined : wrongOrder(line, columns);
}

/** Whether words that are mostly the names of `columns` are set out as a list, not as a phrase. */
function isListOfNames(list: string, names: Name[], columns: string[]): boolean {
  const words = list.replace(NOTE, '').trim();
  if (JOINING_WORD.test(words)) return false;
  const fields = words.split(/[,;\t、|]/).filter((field) => /[\p{L}\d]/u.test(field));
  if (fields.length >= names.length) return true;
  if (EVERYDAY_NAME.test(words)) return false;
  const unknown = names.filter(({ text, quantity }) => !quantity && !VAGUE_NAME.test(text));
  // One unknown word is allowed, but only among three names or more that we know.
  const hasRoomForOne = fields.length === 1 && columns.length > 2 && names.length > 3;
  return unknown.length <= (hasRoomForOne ? 1 : 0);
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

function wrongOrder(line: string, columns: string[]): Message {
  return message('rows.columnOrder', quote(line), columns);
}

function namesIn(line: string): Name[] {
  const names = line
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/\br\W{1,2}g\W{1,2}b\W{1,2}y\b/, 'rgby')
    .replace(
      /(perception|view|vision|sight) range|perception(?<=radius\W+perception) radius/,
      'range',
    )
    .replace(NOTE, (_, note: string) => `_${note.replace(/[\s,;]/g, '_')}`)
    .replace(CHINESE_QUALIFIERS, '')
    .split(/[\s,;、|"]+/)
    .filter((name) => /[\p{L}\d]/u.test(name));
  const named = names.map(quantityOf);
  // "cell" qualifies in "cell id" and "cell x", but in "time cell" it is the id.
  const cellIsId = named.map(standsFor).includes('time') && !named.includes('id');
  return names.flatMap((name, at) => {
    if (cellIsId && name === 'cell') return [{ text: name, quantity: 'id' }];
    return QUALIFIER.test(name) ? [] : [{ text: name, quantity: named[at] }];
  });
}

function quantityOf(name: string): string | undefined {
  const words = name.split(/\P{L}+/u).filter((word) => ANY_NAME.test(word));
  if (words.length === 0) return undefined;
  return NAMES.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}
