import type { files as english } from '../en/files.ts';
import { figure, spaced } from './grammar.ts';

const CELL = '（x y 半径 感知范围 颜色）';
const ANSWER = '（x y 颜色）';
const WHAT_OPENS =
  '本页面可以打开场景及其答案（文本或 CSV）、图片、葫芦娃大战的阵容（.json）和存档（.rgby）。';

const FOREIGN = {
  pdf: '似乎是 PDF 文档',
  video: '似乎是视频',
  rtf: '似乎是带格式的文档（RTF）',
  zip: '似乎是 ZIP 压缩包，或者办公软件的表格、文档',
  archive: '似乎是压缩包',
  empty: '是空文件',
  blank: '不是文本文件',
  markup: '似乎是网页或 XML',
  json: '似乎是 JSON，但不是阵容',
  roster: '似乎是阵容，但阵容的文件名必须以 .json 结尾',
  prose: '似乎是普通文本，里面没有场景',
  damagedImage: '的扩展名表示图片，但它已损坏，或者并不是图片',
};

/** The columns of numbers that have more than a letter for a name. */
const COLUMNS: Partial<Record<string, string>> = { radius: '半径', range: '感知范围' };

const named = (file: string | undefined): string => file ?? '文件';
const instead = (found: string | undefined): string =>
  found === undefined ? '但文件已经结束' : `却读到 ${found}`;
const hasCount = (count: number, expected: number): string =>
  `应输出 ${expected} 个答案，实际有 ${count} 个`;

export const files: typeof english = {
  'file.overGigabyte': (file) => spaced`${named(file)}超过了 1 GB`,
  'file.unbroken': (file, bytes) =>
    spaced`${named(file)}中有连续超过${bytes}字节的内容没有空格或换行`,
  'file.isSession': (file) =>
    spaced`${named(file)}是存档，不是文本文件。请用页面、rgby serve、rgby replay 或 World.load 打开`,
  'file.notText': (file) =>
    spaced`${named(file)}不是文本文件。请另存为 UTF-8 文本；电子表格请另存为 CSV`,
  'file.empty': (file) => spaced`${file}是空的`,
  'file.jsonTooLarge': (file, bytes) => spaced`${file}太大：上限是${bytes}字节`,
  'file.notJson': (file, line, cause) => {
    // The parser's cause is English, so only the text that it quotes is shown.
    const near = /".+"/.exec(cause)?.[0];
    const place = line === undefined ? file : spaced`${file}第${line}行`;
    return `${place}：不是合法的 JSON。请检查${near ? ` ${near} 处的` : ''}引号、逗号和括号`;
  },

  'file.standardInput': '标准输入',
  'file.typeHere': (isWindows) =>
    `没有指定文件，请在这里输入或粘贴内容，最后按 ${isWindows ? 'Ctrl-Z 和回车' : 'Ctrl-D '}结束`,
  'file.tooLarge': (file, bytes) => spaced`${file}太大：上限是${figure(bytes)}字节`,
  'file.noMemory': (file, megabytes) => spaced`无法读取${file}：内存不足，装不下${megabytes} MB`,

  'file.overLimit': (file, megabytes) => spaced`${file}超过了${megabytes} MB 的上限。`,
  'file.unreadable': (file) => spaced`无法读取${file}。它可能是文件夹，或者已被移走。`,
  'file.notServed': (file) => spaced`服务器上没有文件${file}。`,
  'file.foreign': (file, kind) => spaced`${file}${FOREIGN[kind]}。${WHAT_OPENS}`,

  'rows.at': (file, line, cause, advice) =>
    `${file === undefined ? `第 ${line} 行` : spaced`${file}第${line}行`}：${cause}${advice ? `。${advice}` : ''}`,
  'rows.useUtf8': '有些字节不是 UTF-8 编码，请把文件另存为 UTF-8',
  'rows.columnOrder': (names, columns) => `列名是 ${names}，但必须依次为：${columns.join(' ')}`,
  'rows.doubtfulNumber': (text, whole, fraction) =>
    `${text} 既可能是 ${whole}，也可能是 ${fraction}。请一律用“.”作小数点，不要加千位分隔符`,
  'rows.noValues': (lines, megabytes) =>
    `从这里起一直没有数据，超过了 ${lines} 行或 ${megabytes} MB 的上限`,

  'scene.isAnswers': (row) =>
    `此处应为世界的宽和高，却读到 ${row}。这像是答案文件${ANSWER}，而不是场景`,
  'scene.side': (side, most, found) =>
    `此处应为世界的${side === 'width' ? '宽度' : '高度'}（大于 0 且不超过 ${most} 的数），${instead(found)}`,
  'scene.cellCount': (most, found, width, height) =>
    `宽 ${width}、高 ${height} 之后应为细胞数（0 到 ${most} 之间的整数），${instead(found)}`,
  'scene.cellCountMissing': (row, width, height) =>
    `宽 ${width}、高 ${height} 之后应为细胞数，却读到细胞 ${row}`,

  'scene.cell': (nth, count, found) =>
    `共 ${count} 个细胞，此处应为第 ${nth} 个${CELL}，${instead(found)}`,
  'scene.cellCutOff': (nth, count, row) =>
    `共 ${count} 个细胞，此处应为第 ${nth} 个${CELL}，但读到 ${row} 后文件就结束了`,
  'scene.number': (column, found, row) =>
    spaced`${row}中的${COLUMNS[column] ?? column}应为数字，${instead(found)}`,
  'scene.colour': (found, row) => `${row} 中的颜色应为 r、g、b 或 y，${instead(found)}`,
  'scene.cellValues': (fault, row) => spaced`${row}中的${fault}`,
  'scene.extraCell': (row, count) =>
    `此处应为查询数，却又读到一个细胞 ${row}。文件开头给出的细胞数是 ${count}`,
  'scene.textAfterCells': (text) => `已忽略最后一个细胞之后的内容（从 ${text} 起）`,

  'scene.queryCount': (most, found) =>
    `此处应为查询数（0 到 ${most} 之间的整数），${instead(found)}`,
  'scene.queryCountMissing': (text) => `此处应为查询数，却读到 ${text}`,
  'scene.query': (nth, count, found) =>
    `共 ${count} 个查询，此处应为第 ${nth} 个（时间 编号），${instead(found)}`,
  'scene.time': (most, found) => `时间应在 0 到 ${most} 秒之间，却读到 ${found}`,
  'scene.id': (cells, found) =>
    cells > 0
      ? `细胞编号应为 0 到 ${cells - 1} 之间的整数，却读到 ${found}`
      : `查询了 ${found} 号细胞，但场景里没有细胞`,
  'scene.valueLeftOver': (row) => `最后一个查询之后这一行就应结束，却读到 ${row}`,
  'scene.textAfterQueries': (text) => `已忽略最后一个查询之后的内容（从 ${text} 起）`,

  'scene.countTooHigh': '细胞数是不是写多了？',
  'scene.noGrouping': '数字中请不要加千位分隔符',
  'scene.mixedCommas': '逗号可以分隔数值，也可以作小数点，但同一个文件里不能两者兼用',

  'answers.overLimit': (most) => `答案超过了 ${most} 个`,
  'answers.notOne': (text) => `此处应为一个答案${ANSWER}，却读到 ${text}`,
  'answers.noneExpected': (file) => spaced`${file}中没有可供比较的答案`,

  'output.name': '程序输出',
  'output.refused': (reason) => `${reason}。`,
  'output.nothing': (expected) => `应输出 ${expected} 个答案，但程序什么也没有输出。`,
  'output.noAnswer': (expected, { line, text }) =>
    `应输出 ${expected} 个答案${ANSWER}，但输出里只有其他文字：第 ${line} 行是 ${text}。`,
  'output.count': (count, expected) => `${hasCount(count, expected)}。`,
  'output.few': (count, expected, { line, text }) =>
    `${hasCount(count, expected)}。第 ${line} 行 ${text} 没有被当作答案：请让每个答案独占一行，格式为“x y 颜色”。`,
  'output.many': (count, expected, { line, text }) =>
    `${hasCount(count, expected)}。第 ${line} 行 ${text} 也被当成了答案：调试信息请输出到标准错误。`,
  'output.twice': (count, expected) => `${hasCount(count, expected)}：看起来所有答案都输出了两遍。`,
  'output.spoilt': (count, expected, { line, text, others }, cause) =>
    `${count === expected ? '' : `${hasCount(count, expected)}。`}第 ${line} 行的答案 ${text} 无法识别：` +
    `${cause}${others > 0 ? `；另有 ${others} 个也无法识别` : ''}。`,
  'output.notUtf8': (fault) => `${fault}这一行不是 UTF-8 编码，请用 UTF-8 输出或保存。`,

  'spoilt.notUtf8': '它不是 UTF-8 编码，请用 UTF-8 输出或保存',
  'spoilt.form': '它不是两个数加一个颜色',
  'spoilt.tooMany': '除了 x、y 和颜色，还有多余的值',
  'spoilt.tooFew': '少了一个值',
  'spoilt.noColour': '漏掉了颜色',
  'spoilt.number': (axis, text) => `${axis} 是 ${text}，不是有限的数`,
  'spoilt.nul': '颜色是空字符 NUL，可能是 char 变量没有赋值',
  'spoilt.colour': (text) => `颜色 ${text} 不是 r、g、b 或 y`,

  'output.passedOver': (count, { line, text }) =>
    count === 1
      ? `第 ${line} 行不是答案，已跳过：${text}。`
      : `有 ${count} 行不是答案，已跳过，其中最早的是第 ${line} 行：${text}。`,
  'output.prompt': ({ line, text }) => `已把第 ${line} 行 ${text} 看作提示语加一个答案。`,
};
