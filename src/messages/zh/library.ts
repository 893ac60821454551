import type { library as english } from '../en/library.ts';
import { listed, spaced } from './grammar.ts';

export const library: typeof english = {
  'argument.wrong': (place, expected, found) => spaced`${place}：应为${expected}，实际是${found}`,
  'argument.unknownField': (place, fields) => `${place}：${fields} 中没有这个字段`,
  'argument.missingField': (place, fields) => `${place}：缺少这个字段，应为 ${fields}`,
  'argument.textForScene':
    'scene：应为场景对象，实际是文件内容。请用 readScene(text).scene；存档请用 World.load',
  'argument.sessionFile': 'bytes：文件',

  'expected.array': '数组',
  'expected.shortArray': (most) => `长度不超过 ${most} 的数组`,
  'expected.side': (most) => `大于 0 且不超过 ${most} 的数`,
  'expected.amount': '不小于 0 的有限数',
  'expected.finite': '有限数',
  'expected.number': (least, most) => `${least} 到 ${most} 之间的数`,
  'expected.whole': (least, most) =>
    most === Number.MAX_SAFE_INTEGER ? `不小于 ${least} 的整数` : `${least} 到 ${most} 之间的整数`,
  'expected.oneOf': (names) => `${listed(names)} 之一`,
  'expected.noQuery': '空（没有细胞的场景不能有查询）',
  'expected.tolerance': '{ percent } 或 { absolute }，其值不小于 0',
  'expected.bytes': '存放文件字节的 Uint8Array',
  'expected.stringOrBytes': '字符串或 Uint8Array',
  'expected.string': '字符串',

  'found.text': (text) => `字符串 ${text}`,
  'found.nothing': '空值',
  'found.array': (length) => `长度为 ${length} 的数组`,
  'found.type': (type) => `一个 ${type}`,

  'world.otherKind': (kind) => `bytes：这是 ${kind} 的存档，不是细胞模拟的存档。`,
  'world.tooManyIds': (given, most) =>
    `这个世界已分配 ${given} 个编号，而 columns() 最多列出 ${most} 个。请改用 compactColumns()，它会略去已删除的细胞。`,
  'world.disposed': '这个世界已被释放，不能再使用。',
  'world.noSuchCell': (id) => `没有 ${id} 号细胞`,
};
