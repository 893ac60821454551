import type { command as english } from '../en/command.ts';
import { listed, spaced } from './grammar.ts';
import { shell } from './shell.ts';

const SYSTEM_CAUSES: Partial<Record<string, string>> = {
  ENOENT: '没有这个文件或文件夹',
  ENOTDIR: '路径中有一级不是文件夹',
  EISDIR: '它是文件夹',
  EACCES: '没有权限',
  EPERM: '没有权限',
  EBUSY: '它正被另一个程序占用',
  EROFS: '磁盘是只读的',
  ENOSPC: '磁盘已满',
  ENAMETOOLONG: '名称太长',
};

const CAVEATS = {
  mayRepeat: '，除非世界提前静止或进入循环',
  maySettle: '，除非世界提前稳定下来',
  atMost: '，也可能更快',
};

const PORT_OBSTACLES = {
  inUse: '已被占用（可能是另一个 rgby serve）',
  reserved: '是系统保留端口',
};

const WORLDS: Partial<Record<string, string>> = {
  cells: shell['world.cells'],
  battle: shell['world.battle'],
  snake: shell['world.snake'],
};

const CHOOSE_ANOTHER = '请另选一个文件存放结果';
const CHOOSE_PORT = '请用 --port 另选一个端口（0 表示任意空闲端口）';

function didYouMean(names: string[]): string {
  return names.length === 0 ? '' : `\n（是不是想输入 ${names.join(' 或 ')}？）`;
}

export const command: typeof english = {
  'command.note': (note) => `rgby: ${note}`,
  'command.warning': (warning) => `警告：${warning}`,

  'help.about': '精确、快速的细胞模拟：在浏览器和命令行中模拟、评测和做实验',
  'help.usage': '用法：',
  'help.arguments': '参数：',
  'help.options': '选项：',
  'help.commands': '命令：',
  'help.examples': () => '示例：',
  'help.withDefault': (help, usual, choices) =>
    `${help}（${choices ? `可选：${listed(choices)}；` : ''}默认：${usual}）`,
  'help.help': '显示命令的帮助',
  'help.version': '显示版本号',

  'usage.tryHelp': (name) => `查看帮助：rgby ${name} --help`,
  'usage.unknownCommand': (word, similar) => `未知的命令“${word}”${didYouMean(similar)}`,
  'usage.unknownOption': (word, similar) => `未知的选项“${word}”${didYouMean(similar)}`,
  'usage.unknownWord': (word, known) => `无法识别 ${word}。可选：${listed(known)}`,
  'usage.missingArgument': (name) => `缺少必需的参数 ${name}`,
  'usage.excessArguments': (name, wanted, given) =>
    `${name} 的参数太多：最多 ${wanted} 个，却给了 ${given} 个。`,
  'usage.missingOption': (flags) => `缺少必需的选项 ${flags}`,
  'usage.missingValue': (flags) => `选项 ${flags} 缺少值`,
  'usage.invalidValue': (flags, value, advice) => `选项 ${flags} 的值“${value}”无效。${advice}`,
  'usage.choices': (choices) => `可选：${listed(choices)}。`,
  'usage.conflict': (flags, other) => `选项 ${flags} 不能与 ${other} 同时使用`,

  'option.threads': '使用 N 个线程（默认：自动选择）',
  'option.seed': '随机种子；种子相同，结果就相同',
  'option.rule': '变色规则的四个数，写法同链接',
  'option.tolerance': '坐标的绝对容差，带 % 则为相对容差',
  'option.json': '以 JSON 格式输出结果',
  'option.out': '写入 FILE；要么完整写入，要么不写',
  'option.expectedWhole': (min, max) => `应为 ${min} 到 ${max} 之间的整数。`,
  'option.expectedNumber': (min, max) => `应为 ${min} 到 ${max} 之间的数。`,
  'option.expectedRule': (most) =>
    `应依次为个数、百分比、个数、百分比，例如 3-70-1-10，最大为 ${most}。`,

  'system.cause': (code) => SYSTEM_CAUSES[code] ?? `系统报告错误 ${code}`,
  'system.seemsOpen': '它似乎正被另一个程序占用',
  'cannot.read': (path, cause) => spaced`无法读取${path}：${cause}`,
  'cannot.write': (file, cause) => spaced`无法写入${file}：${cause}`,
  'cannot.writeTo': (folder, cause) => spaced`无法写入${folder}：${cause}`,
  'cannot.remove': (file, cause) => spaced`无法删除${file}：${cause}`,
  'cannot.copy': (path, cause) => spaced`无法复制${path}：${cause}`,
  'cannot.inspect': (file, cause) => spaced`无法检查${file}的内容：${cause}`,
  'cannot.makeFolderFor': (file, cause) => spaced`无法创建${file}所在的文件夹：${cause}`,
  'cannot.listen': (port, cause) => `无法监听端口 ${port}：${cause}`,
  'cannot.print': (cause) => `无法写入标准输出：${cause}`,

  'output.unnamedFile': '要写入的文件名为空',
  'output.unnamedFolder': '要写入的文件夹名称为空',
  'output.isFolder': (path) => spaced`无法写入${path}：它是文件夹`,
  'output.isNoFolder': (path) => spaced`无法写入${path}：它不是文件夹`,
  'output.isInput': (output, input) =>
    spaced`无法写入${output}：它就是正在读取的文件（${input}）。${CHOOSE_ANOTHER}`,
  'output.redirectedToInput': (input, isEmpty) =>
    `标准输出被重定向到了正在读取的文件（${input}）` +
    `${isEmpty ? '，而它是空的：> 会在命令启动前清空文件' : ''}。${CHOOSE_ANOTHER}`,
  'output.holdsWorld': (file, kind) =>
    spaced`无法写入${file}：它里面是一个${kind === 'scene' ? '场景' : '存档'}。${CHOOSE_ANOTHER}`,
  'output.notReplaced': (file, cause, kept) =>
    spaced`无法替换${file}：${cause}。结果已保存到${kept}`,

  'progress.reading': '正在读取',
  'progress.indexing': '正在建立索引',
  'progress.running': '正在运行',
  'progress.findingCycle': '正在查找循环的起点',
  'progress.measuring': '正在测速',
  'progress.replaying': '正在回放',
  'progress.writing': '正在写入',
  'progress.megabytes': (count) => `${count} MB`,
  'progress.timeLeft': (bar, time) => `${bar}，还需约 ${time}`,
  'progress.longRun': (time, caveat) =>
    `这次运行耗时较长：照目前的速度还需约 ${time}${caveat ? CAVEATS[caveat] : ''}`,
  'progress.days': (count) => `${count} 天`,
  'progress.hours': (count) => `${count} 小时`,
  'progress.minutes': (count) => `${count} 分钟`,
  'progress.seconds': (count) => `${count} 秒`,

  'run.about': '回答场景中的查询',
  'run.file': '场景文件（默认：标准输入）',
  'run.index': '空间索引',
  'run.realtime': '以 15 步/秒实时运行，而不是全速',
  'run.showRate': '在标准错误中报告速度（步/秒）',
  'run.noQueries':
    '场景里没有查询，所以没有答案可输出。要添加查询，请在文件末尾写上查询数，' +
    '再每行写一个“时间 编号”，例如“2.5 0”查询 2.5 秒时 0 号细胞的位置。' +
    '如果只想观看场景，请用 rgby serve。',
  'run.rateNow': (tick, rate) => `第 ${tick} 步：${rate} 步/秒`,
  'run.helpersShare': (share, all) => `${all} 个任务中，辅助线程完成了 ${share} 个`,
  'run.rate': (ticks, rate, threads) => `共 ${ticks} 步，${rate} 步/秒，${threads} 个线程`,

  'explain.about': '讲解某个细胞在某一步做了什么，以及为什么',
  'explain.file': '场景文件',
  'explain.cell': '细胞编号，即它在场景中的次序，从 0 开始',
  'explain.tick': '第几步，从 1 开始；第 T 步在 T/15 秒时结束',
  'explain.noSuchCell': (file, id, count) =>
    spaced`${file}中没有${id}号细胞：${count > 0 ? `编号范围是 0 到 ${count - 1}` : '场景是空的'}`,
  'explain.heading': (id, radius, range, tick) =>
    `${id} 号细胞（半径 ${radius}，感知范围 ${range}）的第 ${tick} 步：`,
  'explain.pose': (colour, x, y) => `${colour}，位于 (${x}, ${y})`,
  'explain.before': (pose) => `之前：${pose}`,
  'explain.seen': (colour, ids, more) =>
    `${colour}：${listed(ids)} 号${more > 0 ? `，另有 ${more} 个` : ''}`,
  'explain.after': (pose) => `之后：${pose}`,

  'stats.about': '统计每一步的颜色分布、移动和变色',
  'stats.file': '场景文件，其中的查询会被忽略',
  'stats.ticks': '运行 N 步',
  'stats.every': '每 K 步输出一行，最后一步也输出',
  'stats.json': '只输出最后一行和周期（如果有），格式为 JSON',

  'generate.about': '生成一个合法的场景：随机或按图案',
  'generate.pattern': '下列图案之一',
  'generate.cells': '恰好生成 N 个细胞（默认：由图案决定）',
  'generate.density': (min, max, usual) =>
    `用于 random：细胞占世界面积的百分比，${min} 到 ${max}（只给 --sight 时为 ${usual}）`,
  'generate.sight': (min, max, usual) =>
    `用于 random：每个细胞的感知范围，${min} 到 ${max}（只给 --density 时为 ${usual}）`,
  'generate.queries': '添加 N 个随机查询',
  'generate.patterns': '图案：',
  'generate.pattern.random': '大小、颜色和感知范围都由随机种子决定',
  'generate.pattern.loom': '四股细胞流不停交错，永不相碰',
  'generate.pattern.whirlpools': '层层圆环不停旋转，把射线卷成螺旋',
  'generate.pattern.stripes': '全红的点阵，条纹从边界向内生长',
  'generate.pattern.frost': '晶体在棋盘格点阵上分叉蔓延',
  'generate.pattern.word': '四个字母按颜色分离',
  'generate.pattern.flocks': '四散游荡的细胞群，配合 --rule 17-65-7-80',
  'generate.pattern.reef': '萌发、蔓延的枝杈，配合 --rule 3-70-8-75',
  'generate.pattern.bubbles': '渐渐沸腾的一圈圈气泡，配合 --rule 6-55-9-85',
  'generate.pattern.galaxy': '不时爆发风暴的旋臂，配合 --rule 17-65-7-80',
  'generate.seed': (seed) => `要再次生成这个场景，请加 --seed ${seed}`,
  'generate.sameAs': (seed, queries) =>
    `这个场景等同于：rgby generate --seed ${seed} --queries ${queries}`,

  'bench.about': '按线程数或细胞数，给各种索引测速',
  'bench.file': (cells) => `场景文件（默认：随机生成 ${cells} 个细胞）`,
  'bench.cells': '每种细胞数测一行，单线程；用随机场景或 FILE 的一部分',
  'bench.timeLimit': '测速的总时限；来不及测的给出估计值',
  'bench.tooManyCounts': (most, given) => `最多 ${most} 个数，却给了 ${given} 个。`,
  'bench.emptyCount': (place) => `第 ${place} 项是空的。请写成 200,2000 这样的列表。`,
  'bench.badCount': (place, item, most) =>
    `第 ${place} 项是 ${item}，应为 1 到 ${most} 之间的整数。`,
  'bench.separator': '逗号用来分隔各个数，所以请写 2000，不要写 2,000。',
  'bench.twoNumbers': (typed, asOne) => `${typed} 被当作两个数。如果是一个数，请写 ${asOne}`,
  'bench.tooFewCells': (wanted, file, count) =>
    spaced`--cells 要求${wanted}个细胞，但${file}中只有${count}个`,
  'bench.size': (cells) => `${cells} 个细胞`,
  'bench.ofFile': (file) => spaced`单线程速度（步/秒），场景取自${file}的中部`,
  'bench.ofSeed': (seed) => `单线程速度（步/秒），场景来自 rgby generate --seed ${seed}`,
  'bench.index': '索引',
  'bench.threads': '线程数',
  'bench.ticks': '步数',
  'bench.rate': '步/秒',
  'bench.cellsHeading': '细胞数',

  'serve.about': '在浏览器中打开页面',
  'serve.file': '要在页面中打开的场景或存档',
  'serve.port': (usual) => `监听的端口，0 表示任意（默认：${usual} 或其后的空闲端口）`,
  'serve.noOpen': '只输出网址，不打开浏览器',
  'serve.notBuilt': '页面还没有构建，请运行 npm run build',
  'serve.portRefused': (port, obstacle) =>
    `端口 ${port} ${PORT_OBSTACLES[obstacle]}。${CHOOSE_PORT}`,
  'serve.otherPort': (port, obstacle, spare) =>
    `端口 ${port} ${PORT_OBSTACLES[obstacle]}，已改用 ${spare}`,
  'serve.noFreePort': (first, last) => `${first} 到 ${last} 之间没有空闲端口。${CHOOSE_PORT}`,
  'serve.serving': '页面已在上面的网址运行，按 Ctrl-C 停止',
  'serve.noBrowser': '无法启动浏览器，请手动打开这个网址',
  'serve.wrongHost': (host) => `请通过 ${host} 打开。\n`,
  'serve.notAllowed': '不允许这种请求。\n',
  'serve.notFound': '没有这个页面。\n',

  'replay.about': '重新运行存档，核对其中的每个哈希值',
  'replay.file': '页面保存的 .rgby 文件',
  'replay.session': (world, tick, edits) =>
    `世界：${WORLDS[world] ?? world}\n保存于：第 ${tick} 步\n编辑：${edits} 次`,
  'replay.differs': (tick, stored, replayed) =>
    `第 ${tick} 步不一致：文件中是 ${stored}，${replayed ? `回放得到 ${replayed}` : '而回放在此之前就结束了'}`,
  'replay.matches': (count, total) => `${total} 个哈希值中有 ${count} 个一致`,
  'replay.parting': (after, by) => `文件与回放在第 ${after} 步还一致，到第 ${by} 步已经不同。`,
};
