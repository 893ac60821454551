import type { balance as english } from '../en/balance.ts';
import { figure, listed, spaced } from './grammar.ts';

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const IN_EVERY_SHARD = {
  seed: '随机种子',
  roster: '阵容',
  kinds: '角色种数',
  rules: '规则版本',
  runs: '对局数',
  shards: '分片数',
};

export const balance: typeof english = {
  'balance.winRate': ({ share, low, high }) =>
    `葫芦娃胜率 ${percent(share)}（95% 置信区间 ${percent(low)} 至 ${percent(high)}）`,
  'balance.outcomes': (runs, brothers, demons, draws) =>
    `共 ${figure(runs)} 局：葫芦娃胜 ${figure(brothers)} 局，妖精胜 ${figure(demons)} 局，平 ${figure(draws)} 局`,
  'balance.lengths': (mean, shortest, longest) =>
    `平均每局 ${mean.toFixed(1)} 秒，最短 ${shortest.toFixed(1)} 秒，最长 ${longest.toFixed(1)} 秒`,
  'balance.unit': '角色',
  'balance.damage': '伤害量',
  'balance.healing': '治疗量',
  'balance.survival': '存活率',
  'balance.kind': (name, count) => (count > 1 ? `${name}（${figure(count)}）` : name),
  'balance.amount': (amount) => figure(Math.round(amount)),
  'balance.share': percent,

  'balance.help': '模拟多局葫芦娃大战，报告双方是否势均力敌',
  'balance.help.runs': (usual) => `所有分片合计的对局数（默认：${usual}）`,
  'balance.help.stopAt': '一方的胜局数超过 WINS 就停止',
  'balance.help.roster': '各角色的数值（默认：标准阵容）',
  'balance.help.shard': '只模拟 N 个分片中的第 I 个，从 1 数起',
  'balance.help.merge': '汇总各分片的 JSON',
  'balance.help.printRoster': '输出阵容，供复制和修改',
  'balance.notAShard': (most) => `应写成 I/N，如 2/8，其中 I 从 1 到 N，N 不超过 ${most}。`,
  'balance.playing': '正在模拟对局',
  'balance.neverStopped': (wins, runs) => `${runs} 局之中，双方的胜局数都没有超过 ${wins}`,
  'balance.title': (seed, { index, count }) =>
    count > 1 ? `随机种子 ${seed}，分片 ${index}/${count}` : `随机种子 ${seed}`,
  'balance.noMatches': (title) => `${title}：没有对局`,
  'balance.perUnit': '每个角色平均每局：',

  'shard.notAReport': (name, field) =>
    spaced`${name}不是 rgby battle --json 的输出：${field}缺失或有误`,
  'shard.pastTheLast': (name, { index, count }) =>
    spaced`${name}标明是第 ${index} 个分片，但一共只有 ${count} 个`,
  'shard.wrongSum': (name, runs) => `${name}：胜局与平局之和不等于对局数 ${runs}`,
  'shard.unfinished': (name, runs, due, { index, count }) =>
    spaced`分片 ${index}/${count} 应有 ${due} 局，${name}中却有 ${runs} 局`,
  'shard.differs': (what, names, values) =>
    spaced`${names[0]}的${IN_EVERY_SHARD[what]}（${values[0]}）与${names[1]}的（${values[1]}）不同`,
  'shard.repeated': ({ index, count }, first, second) =>
    spaced`分片 ${index}/${count} 重复了：${first}和${second}中都有`,
  'shard.missing': (count, some, more) =>
    `${count} 个分片中缺少：${listed(some)}${more > 0 ? `，以及另外 ${more} 个` : ''}`,

  'roster.wrong': (source, fault) => `${source}：${fault}`,
  'roster.given': '阵容',
  'roster.saved': '对局存档中的阵容',
  'roster.tooMany': (total, limit) => `角色总数为 ${total}，超过了上限 ${limit}`,
  'roster.noRoom': (side, units, squares) =>
    `${side === 'brothers' ? '葫芦娃' : '妖精'}一方有 ${units} 个角色，但半个战场只有 ${squares} 格`,
  'roster.unknownField': (place) => spaced`${place}不是阵容中的字段`,
  'roster.missingField': (place) => spaced`缺少${place}`,
  'roster.wrongValue': (place, wanted, found) => spaced`${place}必须是${wanted}，不能是${found}`,
  'roster.whole': '阵容',
  'roster.unit': (sideKey, nth, quotedName, field) =>
    `${sideKey} 中第 ${nth} 个角色${quotedName ? `（${quotedName}）` : ''}${field ? `的 ${field}` : ''}`,
  'roster.aNumber': ({ min, max, whole }) => `${min} 到 ${max} 之间的${whole ? '整数' : '数'}`,
  'roster.aVersion': '1（目前只支持这个版本）',
  'roster.oneOf': (ids) => `${listed(ids)} 之一`,
  'roster.aUnitList': (most) => `含 1 到 ${most} 个角色的列表`,
  'roster.aName': '1 到 40 个字符的单行文本',
  'roster.aBoolean': 'true 或 false',
  'roster.anObject': '一个对象',
  'roster.aList': (length) => `含 ${length} 项的列表`,

  'lab.title': '平衡实验室',
  'lab.runs': '对局数',
  'lab.seed': '随机种子',
  'lab.stopAt': '胜局上限',
  'lab.wins': '不限',
  'lab.runMatches': '开始模拟',
  'lab.compareFormations': '比较阵型',
  'lab.fight': '以此开战',
  'lab.download': '下载阵容',
  'lab.standard': '标准阵容',
  'lab.roster': '阵容',
  'lab.inPercent': (attribute) => `${attribute} %`,
  'lab.kind': (name, count) => (count > 1 ? `${name}（${count}）` : name),
  'lab.field': (unit, attribute) => `${unit}：${attribute}`,

  'lab.earlier': '用过的数值',
  'lab.change': (unit, attribute, value) => spaced`${unit}${attribute} ${value}`,
  'lab.changes': (changes, more) => {
    if (changes.length === 0) return '标准角色，但其他设置不同';
    return more > 0 ? `${listed(changes)}，另有 ${more} 项` : listed(changes);
  },
  'lab.ofSize': (name, units) => `${name}（${figure(units)} 个角色）`,
  'lab.forget': '删除这组数值',
  'lab.keep': '保留这组数值',
  'lab.kept': (isStored) =>
    `你的数值已存入平衡实验室的“用过的数值”${isStored ? '' : '，但刷新页面后不会保留'}。`,
  'lab.notStored': '浏览器的存储空间已满或被禁用，刷新页面后这些数值不会保留。要保留，请下载阵容。',

  'lab.winRate': '胜率',
  'lab.fair': '47%～53% 为均势',
  'lab.noMatches': '还没有对局',
  'lab.explanation': '每次修改后都会重新模拟。伤害量、治疗量是每个角色平均每局的数据。',
  'lab.details': (outcomes, lengths) => `${outcomes}。${lengths}。`,
  'lab.oldDetails': (outcomes) => `这是修改前的结果。${outcomes}。`,
  'lab.formations': '阵型对阵表',
  'lab.axes': '葫芦娃 ↓ 妖精 →',
  'lab.notCompared': '尚未按这组数值比较',
  'lab.pairings': (runs) => `葫芦娃胜率及 95% 置信区间，每组 ${figure(runs)} 局`,
  'lab.oldPairings': '修改前葫芦娃的胜率',

  'lab.played': '已模拟的对局',
  'lab.ready': '就绪',
  'lab.notRun': '新数值尚未模拟',
  'lab.playing': (done, total) => `正在模拟：${figure(done)}/${figure(total)} 局`,
  'lab.playingStopped': (done, total) => `已停止，完成 ${figure(done)}/${figure(total)} 局`,
  'lab.done': (share, stopAt) =>
    `葫芦娃胜率 ${percent(share)}${stopAt === undefined ? '' : `，一方胜局超过 ${figure(stopAt)}，已停止`}`,
  'lab.comparing': (done, total) => `正在比较：${done}/${total} 组`,
  'lab.comparingStopped': (done, total) => `已停止，完成 ${done}/${total} 组`,
  'lab.compared': '阵型比较完毕',
  'lab.threadStopped': '有一个线程没模拟完就停止了。',
};
