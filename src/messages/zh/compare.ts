import type { compare as english } from '../en/compare.ts';
import { spaced } from './grammar.ts';

export const compare: typeof english = {
  'compare.toleranceAdvice': '请输入百分比（如 5%）或距离（如 1e-6）。',
  'compare.noQueries': (file) =>
    spaced`${file}是答案文件，但当前世界没有查询。请先打开与它对应的场景。`,
  'compare.noneExpected': 'expected：没有可供比较的答案',

  'compare.tighter': (tolerance, wrong) =>
    `若把容差收紧到 ${tolerance}，会有 ${wrong} 个答案出错。`,
  'compare.onlyRounded': (to) =>
    `答案本身没有算错，但${'digits' in to ? `只保留了 ${to.digits} 位有效数字` : `只保留了 ${to.decimals} 位小数`}。`,

  'compare.help': '对照正确答案，核对一份答案',
  'compare.help.actual': '要核对的答案，- 表示标准输入',
  'compare.help.expected': '正确答案',
  'compare.help.scene': '根据这个场景指出错误原因，并讲解最早出错的答案',
  'compare.oneStandardInput': '只能有一个文件来自标准输入',
  'compare.otherScene': (file, queries, answers) =>
    spaced`${file}有${queries}个查询，但正确答案有${answers}个。是不是选错了场景？`,

  'compare.wrongLine': (line, answer, given, right) =>
    `第 ${line} 行${line === answer ? '' : `（第 ${answer} 个答案）`}：` +
    `${given === undefined ? '格式不是“x y 颜色”' : `输出了 ${given}`}，应为 ${right}`,
  'compare.more': (count) => `另有 ${count} 个。输出到文件或管道时会全部列出。`,
  'compare.summary': (wrong, total, percent, tolerance) =>
    `共 ${total} 个答案，错 ${wrong} 个（${percent}%），容差为 ${tolerance}`,
  'compare.swappedFiles': (disagreement) =>
    `${disagreement}也可能是两个文件的顺序写反了，或者它们属于另一个场景。`,
  'compare.searching': '正在查找错误原因',
  'compare.earliestSwapped': (answer) =>
    `最早出错的是第 ${answer} 个答案：它与另一个查询的答案互换了位置。`,
  'compare.earliestAtStart': (answer, cell, pose) =>
    `最早出错的是第 ${answer} 个答案：第 0 步的 ${cell} 号细胞。这时模拟还没开始，它应与场景中给出的一样：${pose}。`,
  'compare.earliest': (answer, cell, tick) =>
    `最早出错的是第 ${answer} 个答案：第 ${tick} 步的 ${cell} 号细胞。正确的过程如下。`,
};
