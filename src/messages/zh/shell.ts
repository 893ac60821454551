import type { shell as english } from '../en/shell.ts';
import { figure, listed, spaced } from './grammar.ts';

const BROWSERS = '请使用 Safari 17、Firefox 125、Chrome 或 Edge 114，或更新的版本。';
const ONLY_SLOWER = '结果不变，只是慢一些。';
const UNTOUCHED = '之前保存的内容不受影响。';

const storageFault = (isFull: boolean): string =>
  isFull ? '浏览器的存储空间已满' : '无法写入浏览器的存储空间';

const workerStopped = (cause: string): string => `模拟线程已停止：${cause.replace(/[.。]$/, '')}。`;

const bytes = (count: number): string =>
  count < 1e6 ? `${Math.max(1, Math.round(count / 1e3))} kB` : `${(count / 1e6).toFixed(1)} MB`;

function bounds(min?: number, max?: number): string {
  if (min === undefined) return max === undefined ? '' : `不大于 ${max} 的`;
  return max === undefined ? `不小于 ${min} 的` : ` ${min} 到 ${max} 之间的`;
}

export const shell: typeof english = {
  'start.description': '观察、编辑、回放多达百万个细胞的世界。',
  'start.noScript':
    'RGBY 细胞模拟在浏览器中运行，需要启用 JavaScript。如果放在带 sandbox 属性的 iframe 中，还需要“allow-scripts allow-same-origin”。',
  'start.cannotStart': 'RGBY 细胞模拟无法启动',
  'start.tooOld': `浏览器版本太旧。${BROWSERS}`,
  'start.noWasm':
    '浏览器禁用了 WebAssembly，可能是开启了锁定模式或其他安全设置。请允许本站使用它，然后刷新页面。',
  'start.noSimd': `浏览器或处理器太旧，不支持 WebAssembly SIMD。${BROWSERS}`,
  'start.sandbox':
    '页面处在沙箱中，无法加载自己的脚本。请在 iframe 的 sandbox 属性中加上“allow-same-origin”。',
  'start.fromFile':
    '这个文件需要 Web 服务器才能运行，请用“rgby serve”或“npm start”启动。也可以改为打开 one-file.html，它不需要服务器，就在构建好的页面所在的文件夹中。',
  'start.cutOff': `文件不完整，或浏览器太旧，无法识别。请重新下载。${BROWSERS}`,
  'start.notLoaded': `脚本未能加载，或浏览器太旧，无法识别。请先刷新试试。${BROWSERS}`,

  'world.cells': '细胞模拟',
  'world.battle': '葫芦娃大战',
  'world.snake': '贪吃蛇',

  'page.product': 'RGBY 细胞模拟',
  'page.title': (title, world) => `${title} · RGBY ${world}`,
  'page.worlds': '世界',
  'page.undo': '撤销',
  'page.redo': '重做',
  'page.save': '保存',
  'page.saveHint': '下载这个世界及其历史',
  'page.saving': '正在保存',
  'page.openFile': '打开文件',
  'page.openFileHint': '可以是场景、答案、图片或存档，也可以直接拖入或粘贴',
  'page.more': '更多',
  'page.tools': '工具',
  'page.panel': '面板',
  'page.actions': '操作',
  'page.sidePanel': '侧边栏',
  'page.sidePanelHint': '侧边栏（\\）',
  'page.bug': (detail) => `出错了：${detail}`,
  'page.noCanvas': '出错了：浏览器无法在画布上绘图。',
  'page.notFetched': (name) => spaced`未能加载${name}。请检查网络；如果仍然失败，请刷新页面。`,

  'field.outOfRange': (label, { isWhole, min, max }) =>
    `“${label}”必须是${bounds(min, max)}${isWhole ? '整数' : '数'}。`,
  'field.cannotBe': (label, quoted, advice) => spaced`“${label}”不能是${quoted}。${advice}`,

  'tray.name': '消息',
  'tray.dismiss': '知道了',
  'tray.progress': '正在打开',

  'time.play': '运行',
  'time.pause': '暂停',
  'time.tick': '步数',
  'time.step': '单步',
  'time.stepHint': '单步（.）',
  'time.stepBack': '后退一步',
  'time.stepBackHint': '后退一步（,）',
  'time.fullSpeed': '全速',
  'time.fullSpeedHint': '以本机最快的速度运行',
  'time.pace': '倍速',
  'time.realTime': '实时',
  'time.noLimit': '不限速',
  'time.goToTick': '跳转到第几步',
  'time.goTo': '跳转',
  'time.timeline': '时间轴',
  'time.seeking': '正在跳转',
  'time.goingTo': (tick) => `跳转到 ${figure(tick)}`,
  'time.laterTicksSetAside': '这一步之后的历史已作废，点“撤销”可以找回。',
  'time.wentToEdit': (action, tick, isBack) =>
    `已${action === 'undo' ? '撤销' : '重做'}，并${isBack ? '退回' : '前进'}到那次编辑所在的第 ${figure(tick)} 步。`,
  'time.stoppedBeforeEdit': (tick) =>
    `停在了最后一次编辑之前。跳转到第 ${figure(tick)} 步就能看到它。`,

  'player.cannotSteerReplay': '回放时不能操控。想接着玩，请点“从这里接手”（T）。',
  'player.realTime': '手动操控时，倍速会先回到“实时”。',

  'gauge.tickRate': '模拟速度',
  'gauge.frameRate': '帧率',
  'gauge.threads': '线程数',
  'gauge.ticksPerSecond': (rate) => `${rate} 步/秒`,
  'gauge.framesPerSecond': (rate) => `${rate} 帧/秒`,
  'threads.count': (count) => `${count} 个线程`,
  'threads.noSharedMemory': (count) => `${count} 个线程（无共享内存）`,
  'threads.noSharedMemory.reason': `浏览器不支持共享内存，所以只用一个线程。${ONLY_SLOWER}`,
  'threads.notIsolated': (count) => `${count} 个线程（未隔离）`,
  'threads.notIsolated.reason': `页面未启用跨源隔离，所以只用一个线程。${ONLY_SLOWER}`,
  'activity.frozen': '已静止',
  'activity.frozen.hint': '除非你动手编辑，否则不会再有任何变化',
  'activity.over': '已结束',
  'activity.over.hint': '退回到之前的某一步，就能接着玩',
  'activity.cycling': '循环中',
  'activity.cycling.hint': (period) => `每 ${figure(period)} 步重复一次，除非你动手编辑`,

  'keys.title': '快捷键',
  'keys.hint': '快捷键（?）',
  'keys.everyWorld': '通用',
  'keys.space': '空格',
  'keys.escape': 'Esc',
  'keys.playOrPause': '运行或暂停',
  'keys.step': '前进一步',
  'keys.stepBack': '后退一步',
  'keys.faster': '加速',
  'keys.slower': '减速',
  'keys.goToStart': '回到开头',
  'keys.goToEnd': '跳到最后一步',
  'keys.openFile': '打开文件',
  'keys.togglePanel': '显示或隐藏侧边栏',
  'keys.showKeys': '显示本列表',
  'keys.libraries': '本页面使用了开源库，详见{0}。',
  'keys.librariesLink': '许可声明',

  'share.title': '分享',
  'share.start': '链接的起点',
  'share.link': '链接地址',
  'share.copy': '复制',
  'share.forPage': '嵌入博客或课程网页',
  'share.html': '嵌入用的 HTML',
  'share.copyHtml': '复制 HTML',
  'share.nothingUploaded': '不会上传任何内容。',
  'share.copied': '已复制到剪贴板。',
  'share.notCopied': '浏览器不允许访问剪贴板，请手动复制选中的文字。',
  'share.local':
    '本页面运行在你自己的电脑上，别人无法直接访问这个链接，也看不到嵌入的内容，但可以打开自己的 RGBY 页面，把链接粘贴进去。要公开发布，请把页面放到 Web 服务器上。',

  'embed.restart': '重新开始',
  'embed.fit': '适应窗口',
  'embed.done': '完成',
  'embed.fullPage': '打开完整页面',

  'open.drop': '松手即可打开',
  'open.pastedText': '粘贴的文本',
  'open.reading': (file) => spaced`正在读取${file}`,
  'open.opening': (title) => `正在打开“${title}”`,
  'open.unknownFile': (file) => spaced`无法打开${file}：不支持这种文件。`,
  'open.unknownWorld': (name, known) => `没有名为“${name}”的世界，可选的有 ${listed(known)}。`,
  'open.badSpeed': (text, paces) =>
    `链接中的 speed 是“${text}”，应为 full，或 ${listed(paces)} 之一。`,
  'open.confirmLoss': (title) =>
    `“${title}”的当前状态未能保存，继续可能丢失最近的改动。仍要继续吗？`,
  'open.restored': '已恢复自动保存的内容。',
  'open.stepGone': '之前在这里打开的世界已不在浏览器中。',
  'open.autosaveGone': (title) => `浏览器中已找不到“${title}”自动保存的内容。`,
  'open.attachmentUnreadable': (title) => `如果“${title}”存有答案，这些答案已无法读取。`,

  'autosave.makeRoom': '腾出空间',
  'autosave.failed': (reason) => `自动保存失败。${reason}${UNTOUCHED}新的改动请点“保存”存为文件。`,
  'autosave.refused': (isFull) =>
    `自动保存失败：${storageFault(isFull)}。${UNTOUCHED}要保留新的改动，请${isFull ? '在“最近记录”中腾出空间，或' : ''}点“保存”存为文件。`,
  'autosave.attachmentTooLarge': (file, megabytes) =>
    spaced`刷新页面后，${file}及其核对结果不会保留：文件超过了 ${megabytes} MB。`,
  'autosave.attachmentRefused': (file, isFull) =>
    spaced`刷新页面后，${file}及其核对结果不会保留：${storageFault(isFull)}。`,
  'autosave.attachmentNotRemoved': (isFull) =>
    `刷新页面后，已清除的内容可能再次出现：${storageFault(isFull)}。`,

  'recent.title': '最近记录',
  'recent.empty': '还没有记录。换到别的世界时，你之前打开或编辑过的世界会存在这里。',
  'recent.intro': '记录存在本浏览器中，不删除就一直保留。要把世界存为文件，请点“保存”。',
  'recent.search': '搜索',
  'recent.order': '排序',
  'recent.newest': '最新',
  'recent.largest': '最大',
  'recent.tick': (tick) => `第\u00a0${figure(tick)}\u00a0步`,
  'recent.bytes': bytes,
  'recent.edited': '已编辑',
  'recent.answers': '含答案',
  'recent.inAnotherTab': '已在其他标签页打开',
  'recent.onlyInTab': '仅在本标签页中',
  'recent.rename': '重命名',
  'recent.name': '名称',
  'recent.delete': '删除',
  'recent.deletedRow': '已删除',
  'recent.deleted': (title) => `已删除“${title}”。`,
  'recent.putBack': '恢复',
  'recent.openElsewhere': (title) => `“${title}”已在其他标签页中打开。`,
  'recent.total': (found, count, foundBytes) => {
    const all = `共 ${figure(count)} 个世界`;
    const worlds = found < count ? `${all}，找到 ${figure(found)} 个` : all;
    return found > 0 ? `${worlds}，${bytes(foundBytes)}` : worlds;
  },
  'recent.full': '存储空间已满，请删除一些世界。',
  'recent.stillFull': '存储空间仍然不够。',
  'recent.kept': (title) => `“${title}”已存入最近记录。`,
  'recent.editsKept': (title) => `对“${title}”的编辑已存入最近记录。`,
  'recent.notKept': (title, isFull) =>
    `浏览器未能存下“${title}”的最新状态。关闭本标签页之前，请找回你的编辑并点“保存”${isFull ? '，或在“最近记录”中腾出空间' : ''}。`,
  'recent.getBack': '找回',

  'worker.notLoaded': '脚本未能加载',
  'worker.shutDown': '线程被关闭',
  'worker.died': (cause) => `模拟已停止：${cause}。`,
  'worker.restored': (cause) => `${workerStopped(cause)}世界和你的编辑都已恢复，现已暂停。`,
  'worker.notRestored': (cause, reason) =>
    `${workerStopped(cause)}${reason}请刷新页面，回到上次自动保存的状态。`,
  'worker.keepsStopping': '已经接连停止多次。',
  'worker.notYetOpen': '当时世界还没有完全打开。',
  'worker.restoring': '正在恢复世界',
  'worker.lastSave': '上次的存档',
};
