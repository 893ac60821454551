import type { runtime as english } from '../en/runtime.ts';
import { spaced } from './grammar.ts';

const DAMAGED_LINK = '链接不完整或已损坏。请让对方重发一次，并完整地复制。';
const REPLACED = '正在另启一个，没有丢失任何内容。';
const GIVEN_UP = '其余线程会继续运行，结果不变。';

const underOtherRules = (file: string, saved: number, current: number): string =>
  spaced`${file}是按另一版规则保存的（第 ${saved} 版，现在是第 ${current} 版）`;

export const runtime: typeof english = {
  'world.unknown': (name) => spaced`没有名为${name}的世界。`,
  'world.lostWhileOpening': '这个世界在打开的过程中丢失了，请重新打开。',
  'world.replaced': '正在打开另一个世界。',
  'world.noneOpen': '还没有打开任何世界。',
  'world.cannotAnswer': (question) => `当前的世界不支持“${question}”请求。`,
  'job.cancelled': '操作已取消。',

  'edit.malformed': (cause) => `这次编辑有误：${cause}。`,
  'edit.tooLate': '这次编辑还没生效，世界就已经变了。',
  'edit.futureAhead': '此后的各步已有记录。',
  'history.damaged': (changes) => `历史已损坏，最后 ${changes} 处改动未能载入。`,
  'history.overBeforeVideo': (tick) => `游戏在第 ${tick} 步结束，请让视频从这之前开始。`,
  'history.replaying': '正在回放',

  'memory.tooLittle': '内存不足，无法完成这项操作。',
  'memory.worldTooLarge': (megabytes) => `这个世界需要 ${megabytes} MB 内存，可用的内存不够。`,
  'memory.tooManyWorlds': '内存不足，无法再打开一个世界。可能是同时打开的世界太多了。',

  'helper.lostInTask': '一个辅助线程失去响应。它的任务已重做，没有丢失任何内容。',
  'helper.replaced.didNotStart': `一个辅助线程未能启动。${REPLACED}`,
  'helper.givenUp.didNotStart': `一个辅助线程再次未能启动。${GIVEN_UP}`,
  'helper.replaced.stopped': `一个辅助线程在空闲时停止了。${REPLACED}`,
  'helper.givenUp.stopped': `一个辅助线程再次在空闲时停止了。${GIVEN_UP}`,

  'session.empty': (file) => spaced`${file}是空的。`,
  'session.notOne': (file) => spaced`${file}不是存档。`,
  'session.tooLarge': (file) => spaced`${file}超过了 1 GB 的上限。`,
  'session.cutOffInHeader': (file, bytes) => spaced`${file}不完整：只有 ${bytes} 字节。`,
  'session.cutOff': (file, bytes, length) =>
    spaced`${file}不完整：应有 ${length} 字节，实际只有 ${bytes} 字节。`,
  'session.newerFormat': (file, format, newestKnown) =>
    spaced`${file}由更新版本的 rgby 保存：它的格式是第 ${format} 版，而当前版本最高支持第 ${newestKnown} 版。请升级 rgby 后再打开。`,
  'session.unknownWorld': (file, world) =>
    spaced`${file}中的世界是${world}，当前版本的 rgby 没有这个世界。它可能是由更新的版本保存的。`,
  'session.otherRules': (file, saved, current, tick) =>
    `${underOtherRules(file, saved, current)}，将从第 ${tick} 步继续，之前的历史不再保留。`,
  'session.cannotReplay': (file, saved, current) =>
    `${underOtherRules(file, saved, current)}，因此无法回放。在页面中仍可从保存时的那一步打开。`,
  'session.damagedEdit': (file, edit, cause) =>
    spaced`${file}中的第 ${edit} 次编辑已损坏：${cause}。`,

  'damage.found': (subject, cause) => spaced`${subject}已损坏：${cause}。`,
  'damage.wrongValue': (path, found, expected) =>
    spaced`${path ?? '它'}的值不对（读到${found}${expected === null ? '' : `，应为 ${expected}`}）`,
  'damage.tooManyValues': (count, most) => `列出了 ${count} 个值，但最多只能有 ${most} 个`,
  'damage.bytesLeftOver': (bytes) => `结尾之后多出 ${bytes} 字节`,
  'damage.notJson': '其中的文本不是 JSON',
  'damage.endsEarly': '内容提前结束',
  'damage.signature': '文件头被改动过',
  'damage.versionZero': '格式版本为 0',
  'damage.checksum': '内容与校验和不符',
  'damage.sectionTooLarge': (bytes) => `一段压缩数据标称有 ${bytes} 字节`,
  'damage.sectionSize': '一段压缩数据解压后的大小与标称不符',
  'damage.strayTick': '当前步不在历史范围内',
  'damage.strayEdit': '有一次编辑不在历史范围内',
  'damage.strayFork': '留作撤销之用的记录与历史不符',
  'damage.strayHash': (place) => `第 ${place} 个哈希值与历史不符`,
  'damage.strayChartRow': (row) => `图表的第 ${row} 行与历史不符`,

  'link.worldTooLarge':
    '这个世界太大，链接装不下。请改为发送文件：点“保存”，或点“导出”再点“网页”。',
  'link.damaged': DAMAGED_LINK,
  'link.failsCheck': `${DAMAGED_LINK}如果要手动修改链接，请先删掉其中的“check”。`,
  'link.newer': '这个链接来自更新版本的页面。',
  'link.contentTooLarge': '链接标称的内容大小超过了上限。',
  'link.leadsElsewhere': (host) => `粘贴的链接指向 ${host}，而不是一个世界。`,
  'link.notWholeNumber': (parameter, found) => `链接中的 ${parameter} 是 ${found}，但它应为整数。`,
  'link.notNumber': (parameter, found) => `链接中的 ${parameter} 是 ${found}，但它应为数字。`,
};
