import type { cellsPage as english } from '../en/cells-page.ts';
import { SIDES, figure, listed, spaced } from './grammar.ts';

export const cellsPage: typeof english = {
  'cellView.cells': '细胞数',
  'cellView.size': cellCount,
  'cellView.figure': figure,
  'cellView.compact': (value, maximumSignificantDigits) =>
    value.toLocaleString('zh-CN', { notation: 'compact', maximumSignificantDigits }),

  'viewport.name': '世界',
  'viewport.webglLost': 'WebGL 暂时不可用，恢复之前改用 CPU 绘图。',
  'viewport.noWebgl': '浏览器不支持 WebGL 2，已改用 CPU 绘图。',
  'camera.zoomIn': '放大',
  'camera.zoomOut': '缩小',
  'camera.fit': '适应窗口',
  'camera.fitKey': '缩放到能看见整个世界',
  'camera.pan': '平移',
  'camera.panALittle': '小幅平移',

  'tool.inspect': '查看',
  'tool.inspect.advice': (isTouch) =>
    `${click(isTouch)}细胞，看它为什么这样动。拖动平移，${isTouch ? '双指' : '滚轮'}缩放。`,
  'tool.recolour': '改色',
  'tool.recolour.advice': (isTouch) => `${click(isTouch)}细胞，改变它的颜色。`,
  'tool.delete': '删除',
  'tool.delete.advice': (isTouch) => `${click(isTouch)}细胞，把它删除。`,
  'tool.add': '添加',
  'tool.add.advice': (isTouch) => `${click(isTouch)}空白处，添加一个细胞。`,
  'tool.brush': '笔刷',
  'tool.brush.advice': '在空白处拖动，刷出细胞。',
  'tool.erase': '橡皮',
  'tool.erase.advice': '在细胞上拖动即可擦除。',
  'tool.move': '移动',
  'tool.move.advice': '把细胞拖到空白处。',
  'tool.select': '框选',
  'tool.select.advice': '拖出一个方框，选中其中的细胞。',

  'toolbox.name': '当前工具',
  'toolbox.hint': (tool, key) => `${tool}（${key}）`,
  'toolbox.toolKey': (tool) => `${tool}工具`,
  'toolbox.colourKeys': '随机、红、绿、蓝、黄',
  'toolbox.pressKey': '在十字准星处使用工具；按住后可用方向键拖动',
  'pen.colour': '颜色',
  'pen.anyColour': '随机颜色',
  'pen.ink': (colour) => colour,
  'pen.radius': '新细胞半径',
  'pen.range': '新细胞感知范围',
  'pen.width': '粗细',

  'selection.copy': '复制',
  'selection.cut': '剪切',
  'selection.paste': '粘贴',
  'selection.clear': '清除',
  'selection.allKey': '全选',
  'selection.copyKey': '复制选中的细胞',
  'selection.cutKey': '剪切选中的细胞',
  'selection.pasteKey': '粘贴复制的细胞',
  'selection.clearKey': '清除选中的细胞',
  'selection.dropKey': '取消选择',
  'selection.copied': (count) => `已复制 ${cellCount(count)}。`,
  'selection.wasCut': (count) => `已剪切 ${cellCount(count)}。`,
  'selection.whereToPaste': (isTouch) => `${click(isTouch)}要粘贴的位置。`,

  'export.menu': '导出',
  'export.link': '分享链接',
  'export.scene': '场景文件',
  'export.picture': '图片（PNG）',
  'export.populations': '各色数量（CSV）',
  'export.withoutRule': (rule) =>
    `场景已导出。场景文件存不下你的规则（${listed(rule)}），所以它会按标准规则运行。要连同规则一起保留，请点“保存”。`,

  'gallery.open': '示例',
  'gallery.title': '示例与新建',
  'gallery.ownPicture': '用细胞拼出一张图片或几个字。',
  'gallery.pictureDialog': '图片对话框',
  'gallery.newRandom': '新建随机世界',
  'gallery.howMany': '细胞数',
  'gallery.density': '密度（%）',
  'gallery.sight': '感知范围',
  'gallery.keepsRule': '沿用你的规则。',
  'gallery.randomTitle': (seed) => `随机世界 ${seed}`,
  'gallery.tryAnotherRule': '等它静下来，到侧边栏换一条“变色规则”，让它重新动起来。',
  'gallery.newEmpty': '新建空白世界',
  'gallery.width': '宽',
  'gallery.height': '高',
  'gallery.emptyTitle': '新世界',

  'ownPicture.title': '自制图案',
  'ownPicture.invitation': '把图片拖入或粘贴到这里，或者输入几个字。',
  'ownPicture.preview': '预览',
  'ownPicture.chooseImage': '选择图片',
  'ownPicture.words': '文字',
  'ownPicture.anyScript': '任何语言都可以',
  'ownPicture.count': '细胞数',
  'ownPicture.invert': '反相',
  'ownPicture.version': '效果',
  'ownPicture.keepsMoving': '循环往复',
  'ownPicture.dissolves': '逐渐消散',
  'ownPicture.make': '生成世界',
  'ownPicture.blank': (title) => `“${title}”里没有可见的内容。`,
  'ownPicture.unreadable': (file) =>
    spaced`无法把${file}当作图片读取：文件已损坏，或浏览器不支持这种格式。`,
  'ownPicture.tooLarge': (file, width, height, megapixels) =>
    spaced`${file}太大：它有 ${figure(width)} × ${figure(height)} 像素，上限是 ${megapixels * 100} 万像素。`,
  'ownPicture.summary': (count, isAsAsked, fitsInLink, motion) =>
    `共 ${cellCount(count)}${isAsAsked ? '' : '，这是此图案能做到的最接近的数量'}。` +
    `${fitsInLink ? '' : '细胞太多，无法用链接分享。'}${motion}`,
  'ownPicture.pilesUp': '各种颜色会分头散开，最后堆在边界上。',
  'ownPicture.repeats': (specks, isWords, ticks, minutes) =>
    `其中 ${figure(specks)} 个是守在边缘的小点，让其余细胞掉头。` +
    `${isWords ? '文字会左右摆动' : '各种颜色会分头散开'}，` +
    `每 ${figure(ticks)} 步（${Number(minutes.toPrecision(2))} 分钟）${isWords ? '回到原位' : '重聚一次'}。`,

  'guide.legend': '图例',
  'guide.heading': (colour, heading) => `${colour}向${SIDES[heading]}`,
  'guide.summary': '细胞会根据邻居变色。',
  'guide.open': '规则说明',
  'guide.title': '细胞模拟的规则',
  'guide.move': '移动',
  'guide.move.text': (ticksPerSecond) =>
    `红色向上，绿色向下，蓝色向左，黄色向右。每秒 ${ticksPerSecond} 步，每步移动一次。被其他细胞或边界挡住时，就停下等待。`,
  'guide.look': '感知',
  'guide.look.text':
    '每个细胞的感知范围是以它为中心的正方形，碰到这个正方形的细胞都能被它感知到。随后，两条规则决定它是否变为下一种或上一种颜色：',
  'guide.colourCycle': (colours) => `颜色顺序：${listed(colours)}`,
  'guide.rule': (half) => `规则 ${half}`,
  'guide.rule1': '感知到的细胞中，如果同色的至少有 {0} 个，且占比超过 {1}，就变为下一种颜色。',
  'guide.rule2': '否则，如果上一种颜色的至少有 {0} 个，且占比低于 {1}，就变为上一种颜色。',
  'guide.example': ({ counted, seen }, colour, becomes) =>
    `一个红色细胞感知到 ${cellCount(seen)}，其中 ${figure(counted)} 个是${colour}，于是变为${becomes}。`,
  'guide.neverApplies': '按现在的阈值，这条规则永远不会生效。',
  'guide.tally': (count) => `× ${figure(count)}`,
  'guide.next': (isTouch) =>
    `${click(isTouch)}任意细胞，看它为什么这样动。阈值可以在侧边栏的“变色规则”中修改。`,

  'motion.title': '动画',
  'motion.why':
    '系统已设为减少动态效果（Windows 上是关闭了“动画效果”），所以运行时只显示定格画面。',
  'motion.full': '完整动画',
  'motion.showFull': '显示完整动画',

  'answers.title': '答案',
  'answers.invitation': (queries) => `这个场景有 ${queries} 个查询。把你的答案拖到这里即可核对。`,
  'answers.check': '核对答案',
  'answers.tolerance': '容差',
  'answers.forget': '清除这份答案',
  'answers.noStart': '这个存档已无法回到第 0 步，请先打开场景文件。',
  'answers.notAnswers': (file, isScene) =>
    spaced`${file}${isScene ? '是场景，不是答案' : '里没有答案'}。请选择你的程序输出的文件。`,
  'answers.checking': (file) => spaced`正在核对${file}…`,
  'answers.grading': '正在核对',
  'answers.malformed': (file, fault) => spaced`无法核对${file}。${fault}`,
  'answers.verdict': (file, wrong, total, tolerance) =>
    `${file}：按容差 ${tolerance} 核对，共 ${total} 行，${wrong === 0 ? '全部正确' : `错 ${wrong} 行`}。`,
  'answers.editedSince': '核对的依据是刚打开时的场景，而屏幕上的世界此后已被编辑过。',
  'answers.searching': '正在排查常见错误…',
  'answers.searchBar': '正在排查错误',
  'answers.cancelSearch': '取消排查',
  'answers.searchStopped': '排查已停止。',
  'answers.searchAgain': '重新排查',
  'answers.earliest': (count) => `最早出错的 ${count} 行：`,
  'answers.line': (line, id, tick) => `第 ${line} 行：${id} 号细胞，第 ${tick} 步`,
  'answers.has': (answer) => `你的答案：${answer}`,
  'answers.shouldBe': (answer) => `正确答案：${answer}`,
  'answers.givenLabel': (colour, gap) =>
    gap === 0
      ? `你的答案：${colour}`
      : `你的答案：${colour}，${gap === Infinity ? '相差很远' : `相差 ${Number(gap.toPrecision(3))}`}`,
  'answers.expectedLabel': (colour, isElsewhere) =>
    `正确答案：${colour}${isElsewhere ? '，在这里' : ''}`,

  'inspector.name': '细胞详情',
  'inspector.find': '查找细胞',
  'inspector.id': '编号',
  'inspector.advice': (isTouch) => `也可以直接${click(isTouch)}细胞，看它为什么这样动。`,
  'inspector.title': (id) => `${id} 号细胞`,
  'inspector.zoom': '放大到此细胞',
  'inspector.close': '停止跟踪',
  'inspector.colour': '颜色',
  'inspector.heading': (colour, heading) => `${colour}，向${SIDES[heading]}移动`,
  'inspector.sees': '现在感知到',
  'inspector.radius': '半径',
  'inspector.range': '感知范围',
  'inspector.findKey': '按编号查找细胞',
  'inspector.closeKey': '停止跟踪细胞',
  'story.stepOnce': '点一下“单步”，看看它会怎么做，为什么。',
  'story.added': '它是在这一步添加的。',
  'story.working': '正在分析它这一步做了什么…',
  'story.replaying': '正在回放之前的各步，分析它做了什么。世界仍停在当前这一步。',
  'story.replayBar': '正在回放',
  'story.failed': (reason) => `这一步无法回放，因此无法解释。${reason}`,
  'story.editedSince': '此后世界又被编辑过。',

  'search.show': '演示范围查询',
  'search.name': '范围查询',
  'search.atTick': (tick, account) => `第 ${tick} 步：${account}`,
  'search.alone': '没有其他细胞可找。',
  'search.bruteTotals': (tested, found) =>
    `暴力解法逐个检查了其他全部 ${cellCount(tested)}，找到 ${figure(found)} 个。`,
  'search.treeTotals': (nodes, found, others, { pruned, whole, tested }) =>
    `访问了 ${figure(nodes)} 个结点，找到 ${cellCount(found)}。除它自己以外的 ${cellCount(others)}中，` +
    `剪枝排除 ${figure(pruned)} 个，整体计入 ${figure(whole)} 个，逐个检查 ${figure(tested)} 个。`,
  'search.raiseRange': '调大“感知范围”，它就能找到更多细胞。',
  'search.cutShort': (drawn, all) => `共 ${figure(all)} 个步骤，只画出前 ${figure(drawn)} 个。`,
  'search.step': (step, all, account) => `步骤 ${figure(step)}/${figure(all)}：${account}`,
  'search.enters': (others, isRoot) =>
    isRoot
      ? `根结点的包围盒里有这个细胞和另外 ${cellCount(others)}。进入根结点，继续看它的子结点。`
      : `这个包围盒里有另外 ${cellCount(others)}，且与感知范围相交，所以进入这个结点，继续看它的子结点。`,
  'search.prunes': (others) =>
    `这个包围盒与感知范围不相交，剪枝：一次判断就排除了 ${cellCount(others)}。`,
  'search.countsWhole': (others) =>
    `这个包围盒完全落在感知范围内，整体计入：不必逐个检查，就找到另外 ${cellCount(others)}。`,
  'search.tests': (where, others, found) => {
    const why = {
      brute: '没有包围盒可用，只能',
      root: '根结点就是叶结点，所以',
      leaf: '这个叶结点与感知范围相交，所以',
    }[where];
    return others === 0
      ? `${why}直接查看，但里面没有其他细胞。`
      : `${why}逐个检查 ${cellCount(others)}，其中 ${figure(found)} 个在范围内。`;
  },
  'search.label.entered': (others) => `进入：${cellCount(others)}`,
  'search.label.pruned': (others) => `剪枝：${cellCount(others)}`,
  'search.label.whole': (others) => `整体计入：${cellCount(others)}`,
  'search.label.tested': (others, found) => `检查 ${cellCount(others)}，感知到 ${figure(found)} 个`,
  'search.key': '标记说明',
  'search.key.entered': '进入',
  'search.key.seen': '感知到',
  'search.key.pruned': '剪枝',
  'search.key.missed': '已检查，未感知到',
  'search.key.whole': '整体计入',
  'search.key.view': '感知范围',
  'walk.run': '播放查询过程',
  'walk.stop': '停止播放',
  'walk.previous': '上一个结点',
  'walk.next': '下一个结点',
  'walk.slider': '查询进度',
  'walk.place': (step, all) => `${step}/${all}`,
  'walk.finished': '已完成',
  'counts.name': '各索引的工作量',
  'counts.tested': '检查的细胞',
  'counts.found': '找到的细胞',
  'counts.visited': '访问的结点',
  'counts.entered': '进入',
  'counts.pruned': '剪枝',
  'counts.whole': '整体计入',
  'counts.building': (tick) => `第 ${tick} 步。正在建立其他索引…`,
  'counts.failed': (reason) => `无法统计其他索引。${reason}`,
  'counts.whileRunning': (tick) => `统计于第 ${tick} 步。暂停后可统计当前这一步。`,
  'counts.current': (tick) => `第 ${tick} 步。带下划线的是正在使用的索引，其余是临时新建的。`,
  'counts.ofOtherTick': (tick) => `统计于第 ${tick} 步。正在重新统计…`,
  'counts.beforeEdit': '统计于上次编辑之前。正在重新统计…',

  'population.title': '各色数量',
  'population.chart': '四种颜色的细胞数量随时间变化的图表',

  'rulePanel.title': '变色规则',
  'rulePanel.ownAtLeast': '同色细胞的最少个数',
  'rulePanel.ownOverPercent': '同色细胞的占比阈值（%）',
  'rulePanel.previousAtLeast': '上一种颜色的最少个数',
  'rulePanel.previousUnderPercent': '上一种颜色的占比阈值（%）',
  'rulePanel.colourOrder': '颜色顺序',
  'rulePanel.knownAs': '规则名称',
  'rulePanel.noName': '自定义',
  'rulePanel.reset': '恢复标准规则',
  'rulePanel.tryOut': '到随机世界里看效果',
  'sight.tooFewForNamed': (seen, rule, needed) =>
    `${seesFew(seen)}，而“${rule}”需要约 ${needed} 个。`,
  'sight.tooFewForHalf': (seen, half, needed) =>
    `${seesFew(seen)}，而规则 ${half} 至少需要 ${figure(needed)} 个。`,
  'sight.offer': '换个邻居够多的世界看看',
  'surprise.start': '试试手气',
  'surprise.trying': '正在这个世界的小型副本上尝试各种规则…',
  'surprise.bar': '正在尝试规则',
  'surprise.stop': '停止尝试',
  'surprise.found': (tried, cells) =>
    `第 ${tried} 次试出了这条规则：在含 ${cellCount(cells)}的副本里，它能让细胞保持活跃。`,
  'surprise.none': (tried, cells, seen) =>
    `在含 ${cellCount(cells)}的副本里试了 ${tried} 条规则，都没能让细胞保持活跃。` +
    (seen === undefined ? '' : `${seesFew(seen)}，对大多数规则来说太少了。`),
  'surprise.elsewhere': '到随机世界里试试手气',

  'enginePanel.title': '引擎',
  'enginePanel.index': '空间索引',
  'enginePanel.boxes': '显示包围盒',
  'enginePanel.renderer': '绘图方式',
  'enginePanel.webgl': 'WebGL',
  'enginePanel.cpu': 'CPU',
  'enginePanel.tooSlow': (seconds) =>
    `暴力解法在这里太慢：据实测，每步约需 ${seconds.toLocaleString('en', { maximumSignificantDigits: 2 })} 秒。` +
    '这个世界改用 KD 树，结果完全相同。',
  'meter.measure': '索引测速',
  'meter.invitation': '复制整个世界和大小不同的几块局部，分别测量各索引的速度。',
  'meter.underWay': (seconds) => `正在测速，最多 ${seconds} 秒，其间世界暂停。`,
  'meter.bar': '正在测速',
  'meter.cancel': '取消测速',
  'meter.cancelled': '测速已取消。',
  'meter.measured': '测速完成。',
  'meter.disturbed': '测速完成，但其间世界运行过，结果可能偏低。',
  'meter.chart': '各索引的每秒步数随细胞数变化的图表，采用双对数坐标',
  'meter.rate': '步/秒',
  'meter.estimate': '估计值',
  'meter.caption': (tick) => `单线程的每秒步数，从第 ${figure(tick)} 步测起`,
  'meter.copy': '复制表格',
  'meter.copied': '表格已复制。',
  'meter.clipboardClosed': '浏览器不允许访问剪贴板，请选中表格后手动复制。',
};

function click(isTouch: boolean): string {
  return isTouch ? '轻点' : '点击';
}

function cellCount(count: number): string {
  return `${figure(count)} 个细胞`;
}

function seesFew(seen: number): string {
  return seen < 0.5
    ? '这里的细胞几乎感知不到邻居'
    : `这里的细胞平均只感知到约 ${figure(Math.round(seen))} 个邻居`;
}
