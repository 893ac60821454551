import type { mistakes as english } from '../en/mistakes.ts';
import { listed } from './grammar.ts';

export const mistakes: typeof english = {
  'topic.output': '输入输出',
  'topic.time': '时间与顺序',
  'topic.movement': '移动与碰撞',
  'topic.sight': '感知范围',
  'topic.rule': '变色规则',
  'topic.index': '空间索引',
  'topic.speed': '速度',

  'mistake.whole-ticks-only.does': '你的程序只回答时间恰好落在某一步上的查询。',
  'mistake.whole-ticks-only.fix':
    '每个查询都要回答，时间为 0 的也不例外：取运行 floor(15 * time + 1e-9) 步之后的状态。',
  'mistake.times-without-ids.does': '你的程序只对查询的时间排了序，细胞编号没有跟着一起排。',
  'mistake.times-without-ids.fix':
    '请把每个查询的时间、细胞编号和输入序号放进同一个对象，再对这些对象排序。',
  'mistake.query-order.does': '你的答案是按时间先后输出的，而不是按查询的输入顺序。',
  'mistake.query-order.fix': '可以把查询排序后再处理，但要按输入序号存好每个答案，最后统一输出。',
  'mistake.wrong-tick.does': '你的答案早了或晚了一步：可能总是如此，也可能只在某些时刻。',
  'mistake.wrong-tick.fix':
    '请用整数记录步数，不要累加 1/15；运行 floor(15 * time + 1e-9) 步之后再回答。',

  'mistake.leaves-the-world.does': '你的程序会让细胞穿出边界。',
  'mistake.leaves-the-world.fix': '每次移动都要受前方边界的限制，附近没有其他细胞时也一样。',
  'mistake.wall-ignores-radius.does': '你的程序要等圆心碰到边界，才让细胞停下。',
  'mistake.wall-ignores-radius.fix': '圆心到边界的距离等于半径时，细胞就应停下。',
  'mistake.stops-short.does': '前方不够走满一个步长时，你的程序就让细胞原地不动。',
  'mistake.stops-short.fix': '被挡住的细胞也要尽量前进，直到与另一个细胞或边界相切。',
  'mistake.moves-at-once.does': '你的程序判断碰撞时，用的都是其他细胞移动前的位置。',
  'mistake.moves-at-once.fix':
    '请按编号从小到大逐个移动；轮到某个细胞时，编号比它小的细胞应已在新位置上。',
  'mistake.graze-blocks.does': '两个细胞只是擦边而过，你的程序也当成了碰撞。',
  'mistake.graze-blocks.fix':
    '只有 side < reach - 1e-9 时，对方才算挡路。side 是两圆心的侧向距离，reach 是两半径之和。',
  'mistake.end-of-step-only.does': '你的程序只在移动的终点检查重叠，所以细胞可能直接穿过别的细胞。',
  'mistake.end-of-step-only.fix':
    '对每个挡路的细胞，移动距离都不能超过 ahead - sqrt(reach * reach - side * side)。ahead 和 side 是两圆心的前向和侧向距离，reach 是两半径之和。',
  'mistake.float32.does': '你的坐标用的是单精度浮点数，只有 7 位有效数字。',
  'mistake.float32.fix': '坐标、半径和感知范围请一律使用 64 位浮点数（double）。',

  'mistake.counts-itself.does': '你的程序统计感知到的细胞时，把细胞自己也算了进去。',
  'mistake.counts-itself.fix': '统计各颜色的个数和总数时，都要排除细胞自己。',
  'mistake.sees-centres-only.does': '你的程序只统计了圆心落在感知范围内的细胞。',
  'mistake.sees-centres-only.fix': '只要对方的圆与感知范围有公共点就要计入，哪怕圆心在外面。',
  'mistake.sees-in-circle.does': '你把感知范围当成了圆。',
  'mistake.sees-in-circle.fix': '感知范围是以圆心为中心、半边长为 p 的正方形，四个角也包括在内。',
  'mistake.square-corners.does':
    '你把对方的圆当成了正方形，所以会多算刚好在感知范围四角之外的细胞。',
  'mistake.square-corners.fix':
    '设对方圆心到感知范围的横向、纵向距离为 dx 和 dy，请用 dx * dx + dy * dy 与对方半径的平方比较。',
  'mistake.sees-old-positions.does': '你的程序判断变色时，用的是细胞移动前的位置。',
  'mistake.sees-old-positions.fix':
    '请先移动所有细胞，再更新空间索引，最后才统计各自感知到的细胞。',
  'mistake.touch-not-seen.does': '你的程序漏掉了恰好与感知范围相切的细胞。',
  'mistake.touch-not-seen.fix':
    '比较时请用 <=，并给对方的半径加上 1e-9，以免相切因舍入误差被漏掉。',

  'mistake.wrong-colour-counted.does': '你的变色规则统计错了颜色。',
  'mistake.wrong-colour-counted.fix':
    '规则 1 统计细胞自己的颜色；规则 2 统计它在“红、绿、蓝、黄、红”这个循环中的上一种颜色。',
  'mistake.recolours-in-place.does': '你的程序边统计边变色，后面的细胞会感知到这一步刚变的颜色。',
  'mistake.recolours-in-place.fix': '请先根据旧颜色算出所有细胞的新颜色，再统一赋值。',
  'mistake.recolours-twice.does': '细胞变色后，你的程序在同一步里又按新颜色判断了一次。',
  'mistake.recolours-twice.fix':
    '每一步只按原来的颜色判断一次：请用 else if，或者在某条规则生效后立即返回。',
  'mistake.inclusive-threshold.does':
    '占比恰好等于阈值时，你的程序也会让细胞变色，而规则要求严格大于或小于。',
  'mistake.inclusive-threshold.fix':
    '请用整数做严格比较：100 * own > percent * seen，以及 100 * prev < percent * seen。',

  'mistake.search-too-narrow.does': '你的范围查询没有考虑对方的半径，所以会漏掉较大的邻居。',
  'mistake.search-too-narrow.fix':
    '请把搜索范围向外扩大，扩大的量取场景中的最大半径；再对找到的每个细胞，按它自己的半径判断。',
  'mistake.stale-index.does': '你的空间索引里存的还是旧位置，所以会漏掉一些已经移动的细胞。',
  'mistake.stale-index.fix':
    '每一步都要重建或更新索引；此后细胞最多可能移动多远，搜索范围就要再扩大多少。',
  'mistake.index-misses-cells.does':
    '你的范围查询会漏掉细胞，漏不漏与细胞的位置或场景里的其他细胞有关。',
  'mistake.index-misses-cells.fix':
    '请把每次范围查询的结果与暴力解法对拍。重点检查每次划分所用的坐标轴、恰在分割线上的细胞、根结点的包围盒，以及网格的大小。',

  'mistake.countsAs': (seen, countedAs) => `它把${seen}细胞算成了${countedAs}。`,
  'mistake.countsInRule': (watcher, rule, counted, meant) =>
    `对于${watcher}细胞，规则 ${rule} 应统计${meant}，它却统计了${counted}。`,

  'diagnosis.named': (count, hasMore) => {
    const these = count === 1 ? '这个错误' : `这 ${count} 个错误`;
    return `程序如果犯了下面${these}${hasMore ? '，再加上别的错误' : ''}，就会给出这样的答案。`;
  },
  'diagnosis.ambiguous': '仅凭这个文件，无法确定是哪个错误造成了这些答案。',
  'diagnosis.reordered': '答案本身都对，但没有按查询的顺序输出。',
  'diagnosis.unexplained':
    '仅凭这个文件，看不出已知的错误。rgby judge 和页面上的“测试我的程序”能同时找出多个错误，即使还夹杂着未知的错误。',
  'diagnosis.unfinished':
    '查找已知错误的计算量已达上限。换一个更小或更短的场景，或者改用 rgby judge、页面上的“测试我的程序”，可以查得更深。',
  'diagnosis.lookalikes': (ids) =>
    `这些答案符合 ${listed(ids)} 或类似错误的表现。要确定是哪一个，请用 rgby judge 或页面上的“测试我的程序”来评测。`,
};
