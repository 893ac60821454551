import type { Clause, Examples, Heading, Obstacle, cells as english } from '../en/cells.ts';
import { common } from './common.ts';
import { SIDES, figure, listed, spaced } from './grammar.ts';

const AMOUNTS = {
  seed: '随机种子',
  cells: '细胞数',
  queries: '查询数',
  density: '密度',
  sight: '感知范围',
};

export const cells: typeof english = {
  'index.kd': 'KD 树',
  'index.quad': '四叉树',
  'index.brute': '暴力解法',

  'explain.fullStep': (heading) => `前方没有阻挡，它向${SIDES[heading]}走满了一个步长。`,
  'explain.blocked': (heading, by) =>
    spaced`它被${obstacle(heading, by)}挡住，无法向${SIDES[heading]}移动。`,
  'explain.stopped': (heading, by, distance) =>
    spaced`它向${SIDES[heading]}移动了${distance}，碰到${obstacle(heading, by)}后停下。`,
  'explain.sawNone': '它没有感知到其他细胞。',
  'explain.saw': (total, [red, green, blue, yellow]) =>
    `它感知到 ${total} 个细胞：红色 ${red} 个，绿色 ${green} 个，蓝色 ${blue} 个，黄色 ${yellow} 个。`,
  'explain.rule1': (own, next) =>
    `按规则 1，它变为${named(next)}：${named(own.colour)}细胞有 ${sight(own)}，满足“${needs(own, '超过')}”。`,
  'explain.rule2': (previous) =>
    `按规则 2，它变为${named(previous.colour)}：${named(previous.colour)}细胞有 ${sight(previous)}，满足“${needs(previous, '低于')}”。`,
  'explain.stayed': (own, next, previous) =>
    `它保持${named(own.colour)}。要按规则 1 变为${named(next)}，${named(own.colour)}细胞须` +
    `${needs(own, '超过')}，实际是 ${sight(own)}；要按规则 2 变为${named(previous.colour)}，` +
    `${named(previous.colour)}细胞须${needs(previous, '低于')}，实际是 ${sight(previous)}。`,

  'cells.reading': (file) => spaced`正在读取${file}`,
  'cells.placing': '正在放置细胞',
  'cells.indexing': '正在建立空间索引',
  'cells.badSides': (most) => `世界的宽和高必须大于 0，且不超过 ${most}。`,
  'cells.misplaced': (overlapping, outside) => {
    const pairs = examples(overlapping, ([id, otherId]) => `${id} 号与 ${otherId} 号`);
    const faults = [
      overlapping.count > 0 && `${overlapping.count} 个细胞相互重叠（${pairs}）`,
      outside.count > 0 &&
        `${outside.count} 个细胞越过边界（${examples(outside, (id) => `${id} 号`)}）`,
    ];
    return `初始时有 ${faults.filter(Boolean).join('，')}。场景仍按原样运行。`;
  },
  'cells.goneAtTick': (id) => `这一步没有 ${id} 号细胞。`,
  'cells.noneToTryRules': '世界里没有细胞，无法试验规则。',

  'edit.noSuchCell': (id) => `没有 ${id} 号细胞。`,
  'edit.noCells': '那里没有细胞。',
  'edit.emptySelection': '选区里没有细胞。',
  'edit.selectionTooLarge': (count, most) =>
    `选区里有 ${count} 个细胞，但最多只能复制 ${most} 个。`,
  'edit.crossesWall': '放不下：会越过边界。',
  'edit.overlapsCell': (id) => `放不下：会与 ${id} 号细胞重叠。`,
  'edit.overlapsItself': '放不下：这些细胞相互重叠。',
  'edit.brushTooDense': '放不下：刷出的细胞会相互重叠。',
  'edit.brushTooLarge': '对这么小的细胞来说，笔刷太粗了。',
  'edit.noRoomToBrush': '那里放不下新的细胞了。',
  'edit.tooManyCells': (most) => `一个世界最多同时容纳 ${most} 个细胞。`,
  'edit.tooManyIds': (most) => `一个世界总共最多分配 ${most} 个编号。`,

  'cell.badCentre': (x, y, most) => `x 和 y 应在 ${-most} 到 ${most} 之间，实际是 ${x} 和 ${y}`,
  'cell.badRadius': (radius, most) => `半径应在 0 到 ${most} 之间，实际是 ${radius}`,
  'cell.badRange': (range) => `感知范围应为不小于 0 的有限数，实际是 ${range}`,
  'savedCells.subject': '保存的世界',
  'savedCells.unevenCells': '细胞数据的各列长度不一',
  'savedCells.unevenQueries': '查询数据的各列长度不一',
  'savedCells.badIds': '编号与细胞对不上',
  'savedCells.tooManyIds': (most) => `编号超过了 ${most} 个`,
  'savedCells.badCell': (id, cause) => spaced`${id}号细胞的${cause}`,
  'savedCells.badColour': (id) => `${id} 号细胞的颜色无法识别`,
  'savedCells.badQuery': (query) => `第 ${query} 个查询的时间或编号不合法`,

  'rates.noCells': '世界里没有细胞，无法测速。请先添加一些。',
  'rates.tooFewCells': '细胞太少，空间索引省不了多少时间。请换一个有几千个细胞的世界试试。',
  'rates.lead': (count, ratio, isEstimate) =>
    `有 ${figure(count)} 个细胞时，KD 树的速度${isEstimate ? '估计' : ''}是暴力解法的 ${times(ratio)}。`,
  'rates.growth': (from, to, kdRatio, bruteRatio) =>
    `细胞从 ${figure(from)} 个增加到 ${figure(to)} 个：KD 树会跳过远处的细胞，每步耗时变为原来的 ` +
    `${times(kdRatio)}；暴力解法要两两检查，变为原来的 ${times(bruteRatio)}。`,
  'rates.sameTicks': (most, shortRuns) =>
    `各种索引都运行同一段模拟，最多 ${most} 步。${shortRuns.length > 0 ? `因时间有限，部分测量只运行了 ${listed(shortRuns)}。` : ''}`,
  'rates.shortRun': (ticks, index, count) => `${ticks} 步（${index}，${figure(count)} 个细胞）`,
  'rates.frozen': (runs) => {
    const when = runs.map((run) => `${figure(run.cells)} 个细胞的世界在 ${run.ticks} 步后静止`);
    return `${when.join('，')}。静止以后不必再计算，所以没有计入。`;
  },
  'rates.estimates': '带 ~ 的是估计值：完整算一步太久，所以只测了部分细胞，再按比例推算。',

  'link.fromStart': '从头开始',
  'link.fromTick': (tick) => `从第 ${tick} 步开始`,
  'link.holdsRun': (hasEdits, tick) =>
    `链接包含世界的初始状态${hasEdits ? '，以及之后的每一次编辑' : ''}。` +
    (tick === 0 ? '打开后从第 0 步开始。' : `打开时会运行到第 ${tick} 步。`),
  'link.holdsCells': (tick, isStartTooLarge) =>
    `链接包含变色规则和第 ${tick} 步时的细胞，不含历史。` +
    (isStartTooLarge ? '从头开始的内容太多，链接装不下。' : ''),
  'link.sharedScene': '分享的场景',
  'link.unknownSample': (found, names) =>
    `链接中的 sample 是 ${found}，但应为以下之一：${listed(names)}。`,
  'link.badRule': (found) =>
    `链接中的 rule 是 ${found}，但应依次为个数、百分比、个数、百分比，例如 3-70-1-10。`,

  'recipe.unknownPattern': (found, names) => `没有名为 ${found} 的图案。可选：${listed(names)}。`,
  'recipe.unknownVersion': (found, known) => `本程序只有第 ${known} 版图案，没有第 ${found} 版。`,
  'recipe.badCount': (what, found, most) =>
    `${AMOUNTS[what]}必须是 0 到 ${figure(most)} 之间的整数，不能是 ${found}。`,
  'recipe.queriesWithoutCells': '查询总是针对某个细胞的，所以没有细胞的场景不能有查询。',
  'recipe.takesNoCrowding': (pattern) =>
    `只有图案 random 可以指定密度和感知范围，${pattern} 不行。`,
  'recipe.badCrowding': (what, found, min, max) =>
    `${AMOUNTS[what]}必须在 ${min} 到 ${max} 之间，不能是 ${found}。`,

  'namedRule.standard': '标准',
  'namedRule.standard.effect': '在随机世界里，细胞相互碰撞，很快就聚成一团团，不再移动。',
  'namedRule.coral': '珊瑚',
  'namedRule.coral.effect': '在随机世界里，红蓝两色与绿黄两色分开，慢慢凝成枝杈。',
  'namedRule.swarms': '蜂群',
  'namedRule.swarms.effect': '在随机世界里，细胞成群游荡，几分钟后汇成起伏的蜂群。',
  'namedRule.boil': '沸腾',
  'namedRule.boil.effect': '在随机世界里，小色块不断涌起、漂移、破裂。',
  'namedRule.gas': '气体',
  'namedRule.gas.effect': '在随机世界里，细胞不停游走，四种颜色始终均匀混合。',
  'namedRule.continents': '大陆',
  'namedRule.continents.effect': '在随机世界里，零星的色点慢慢连成几大片。',
  'namedRule.ice': '结冰',
  'namedRule.ice.effect': '在随机世界里，单色的冰块从边界慢慢向内生长。',

  'sample.loom': '织机',
  'sample.loom.watch': '四股细胞流交错而过，互不相碰。给一个细胞改色，就会堵起来。',
  'sample.swarms': '蜂群',
  'sample.swarms.watch': '细胞成群出发、盘旋，再散成一个个蜂群。',
  'sample.coral': '珊瑚',
  'sample.coral.watch': '枝杈萌发、分叉，蔓延成一片珊瑚礁。',
  'sample.boil': '沸腾',
  'sample.boil.watch': '一圈圈气泡渐渐沸腾，色块涌起又破裂。',
  'sample.four': '四个细胞',
  'sample.four.watch': '一次只看一个细胞：选中它，再单步运行。',
  'sample.crowd': '熙熙攘攘',
  'sample.crowd.watch': '大大小小的细胞漂移、碰撞，最后聚成一团团。',
  'sample.stripes': '条纹',
  'sample.stripes.watch': '在全红的点阵里，条纹从边界向内生长。',
  'sample.word': '字母',
  'sample.word.watch': '四个字母按颜色分离，再慢慢散开。',
  'sample.frost': '霜花',
  'sample.frost.watch': '棋盘格里两个异色的细胞，长成不断分叉的晶体。',
  'sample.whirlpools': '漩涡',
  'sample.whirlpools.watch': '内圈转得比外圈快，把一道道射线卷成螺旋。',
  'sample.million': '百万细胞',
  'sample.million.watch': '远看是细如丝绸的织机，放大就能看清每个细胞。',
  'sample.galaxy': '星系',
  'sample.galaxy.watch': '风暴沿着旋臂蔓延，不妨放大其中一个看看。',
};

function obstacle(heading: Heading, by: Obstacle): string {
  return by === 'wall' ? `${SIDES[heading]}边界` : `${by} 号细胞`;
}

function named(colour: Clause['colour']): string {
  return common[`colour.${colour}`];
}

function sight({ seen, seenPercent }: Clause): string {
  return `${seen} 个${seenPercent === null ? '' : `（占 ${seenPercent}%）`}`;
}

function needs({ atLeast, percent }: Clause, side: '超过' | '低于'): string {
  return `至少 ${atLeast} 个且占比${side} ${percent}%`;
}

function examples<Each>({ first, hasMore }: Examples<Each>, name: (each: Each) => string): string {
  return `${listed(first.map(name))}${hasMore ? '等' : ''}`;
}

function times(ratio: number): string {
  return `${ratio.toLocaleString('en', { maximumSignificantDigits: 2 })} 倍`;
}
