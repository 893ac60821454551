import type { tester as english } from '../en/tester.ts';
import { listed } from './grammar.ts';

export const tester: typeof english = {
  'tester.title': '测试我的程序',
  'tester.about':
    '写好细胞模拟程序了？不论用什么语言，让它跑一遍评测场景，这里就会指出其中的错误，并在世界中逐个演示。不会上传任何内容。',
  'tester.limits':
    '本页面只能看到程序的输出，所以测不了速度、超时、内存和退出码，也分不清是崩溃还是漏了答案。这些可以用命令 rgby judge 来测。',
  'tester.progress': '正在评测',
  'tester.stopped': '评测中途停止了，请再试一次。',

  'tester.step1': '1. 下载场景',
  'tester.unzip': '下载后，请解压到你平时运行程序的文件夹里。',
  'tester.download': '下载场景',
  'tester.step2': '2. 用你的程序跑一遍',
  'tester.command': '运行命令',
  'tester.usualCommand': 'java Main',
  'tester.commandAdvice':
    '例如 python main.py 或 .\\a.exe。场景从标准输入读入；如果程序以文件名为参数，请用 {} 代替文件名。',
  'tester.shell': '终端类型',
  'tester.shell.cmd': 'cmd',
  'tester.shell.powershell': 'PowerShell',
  'tester.shell.unix': 'macOS、Linux',
  'tester.where.cmd': '打开那个文件夹，在地址栏输入 cmd 并回车，粘贴这行命令：',
  'tester.where.powershell': '打开那个文件夹，在地址栏输入 powershell 并回车，粘贴这行命令：',
  'tester.where.unix': '在终端里 cd 到那个文件夹，粘贴这行命令：',
  'tester.line': '要粘贴的命令',
  'tester.step3': '3. 把输出拖到这里',
  'tester.drop': (folder) =>
    `输出文件会生成在 ${folder} 文件夹里。拖入整个文件夹、它的 zip 压缩包或其中的文件都可以。`,
  'tester.chooseFolder': '选择文件夹',
  'tester.chooseFiles': '选择文件',
  'tester.rule': '变色规则（课程另有规定时才改）',

  'tester.noOutputs': (first, count, ending) =>
    `${first} ${count > 1 ? '等文件都' : ''}不是输出文件。第二步那行命令生成的文件，名称以 ${ending} 结尾。`,
  'tester.onlyScenes': '这里只有场景，没有输出。请先在放场景的文件夹里运行第二步那行命令。',
  'tester.otherScenes': (file) =>
    `${file} 不对应本次评测的任何场景：它可能来自别的变色规则或别的版本，也可能被改过名。请重新下载场景，再运行一次那行命令。`,
  'tester.badZip': (file) => `无法解压 ${file}。请直接拖入文件夹。`,
  'tester.tooLarge': (file, megabytes) =>
    `${file} 超过了 ${megabytes} MB。程序是不是在不停地输出，或者打印了大量日志？`,
  'tester.twoOutputs': (file) =>
    `有两个 ${file}，内容不同，这里用的是靠后的那个。请删掉旧的场景文件夹，再运行一次那行命令。`,
  'tester.added': (count) =>
    `本报告用到了你之前拖入的 ${count} 个输出文件。如果之后改过程序，请重新运行那行命令，再全部拖入。`,
  'tester.unchanged':
    '这些输出和上次完全一样。如果改过程序，是不是忘了重新编译、重新运行那行命令？',
  'tester.stale': (older, newer, minutes) =>
    `${older} 比 ${newer} 早 ${minutes} 分钟生成，可能是修改前的程序留下的。请重新运行那行命令。`,
  'tester.missing': (count, shown) =>
    `缺少 ${count} 个输出文件：${listed(shown)}${count > shown.length ? ' 等' : ''}。`,
  'tester.missingAdvice':
    '请等那行命令运行完，再全部拖入。如果一直不结束，说明程序卡在了终端最后显示的那个场景上。',
  'tester.notStored': '这个浏览器无法保存报告，离开页面后报告就没有了。',

  'tester.report': '评测报告',
  'tester.noReport': '拖入输出后，报告会显示在这里。',
  'tester.nextRound': (round) => `标为“待定”的考点，要跑完第 ${round} 轮场景才有结论。`,
  'tester.reason.adapt': '这一轮会换一种问法，避开程序其他错误的干扰。',
  'tester.reason.split': '这一轮要查明是场景的哪一部分让程序给不出答案。',
  'tester.reason.index': '这一轮要查明问题是不是出在空间索引上。',
  'tester.nextSteps': '下载后请解压到同一位置，再运行一次那行命令，把输出拖进来。',
  'tester.downloadRound': (round) => `下载第 ${round} 轮场景`,
  'tester.unsettled': '待定',
  'tester.show': '在世界中查看',
  'tester.again': '改好之后，再运行一次那行命令，把新的输出拖进来即可。',
  'tester.blamesIndex': '其他考点也有答案出错，暂且算作空间索引的问题。改好索引后请再测一次。',
  'tester.allRight': '答案全部正确。',

  'tester.mistake': '错误',
  'tester.mistakeOf': (number, count) => `错误 ${number} / ${count}`,
  'tester.world': (topic, { number }) => `错误 ${number}：${topic}`,
  'tester.previous': '上一个错误',
  'tester.next': '下一个错误',
  'tester.query': (id, seconds, tick) => `${id} 号细胞，${seconds} 秒（第 ${tick} 步）`,
  'tester.yourCell': (id) => `你的 ${id} 号细胞`,
  'tester.saveScene': '保存这个场景，用来调试',
  'tester.noAnswers': (scene) => `请把 ${scene} 单独输入你的程序，看看它的输出和终端里的报错。`,
  'tester.oldColours': '小圆点画的是这一步变色之前的颜色，细胞感知到的正是这些颜色。',
  'tester.cutOut': '这个场景连同你的答案，是从程序跑过的一个大场景中截取的。',

  'exact.open': '详细规则与格式',
  'exact.input': '输入格式',
  'exact.input.text':
    '从标准输入读入一个场景。原点在左下角。N 个细胞按出现顺序从 0 开始编号，r 是半径，p 是感知范围，颜色为 r、g、b、y（红、绿、蓝、黄）之一。M 个查询的时间以秒计，不一定有序。',
  'exact.input.code': `宽 高
N
x y r p 颜色（共 N 行）
M
时间 编号（共 M 行）`,
  'exact.output': '输出格式',
  'exact.output.text':
    '按查询的顺序，每个查询输出一行：该细胞在 floor(15 * time + EPS) 步之后的 x、y 和颜色（time 是查询的时间），至少保留三位小数。每一步先全部移动，再全部变色。请用 64 位浮点数，EPS = 1e-9。',
  'exact.sample': '样例：',
  'exact.move': '移动',
  'exact.move.text':
    '细胞按编号从小到大逐个移动，所以轮到 i 号细胞时，编号更小的细胞已经在新位置上了。红色向上，绿色向下，蓝色向左，黄色向右。',
  'exact.move.code': `travel = min(1 / 15, i 的边缘到前方边界的距离)
对其他每个细胞 j：
  reach = r[i] + r[j]
  ahead = j 的圆心在 i 的圆心前方多远
  side  = 两个圆心的侧向距离
  如果 ahead > 0 且 side < reach - EPS：
    gap = ahead - sqrt(reach * reach - side * side)
    travel = min(travel, gap)
如果 travel > 0：i 前进 travel`,
  'exact.recolour': '变色',
  'exact.recolour.text':
    '所有细胞同时变色，用的是新位置和旧颜色。颜色按红、绿、蓝、黄、红循环。设 i 号细胞感知到 seen 个其他细胞，其中 own 个与它同色，prev 个是上一种颜色。',
  'exact.recolour.code': (rule) => `dx = max(|x[j] - x[i]| - p[i], 0)
dy = max(|y[j] - y[i]| - p[i], 0)
如果 dx * dx + dy * dy <= (r[j] + EPS)²：
  i 感知到 j

如果 own >= ${rule.ownAtLeast} 且 100 * own > ${rule.ownOverPercent} * seen：
  变为下一种颜色
否则，如果 prev >= ${rule.previousAtLeast} 且 100 * prev < ${rule.previousUnderPercent} * seen：
  变为上一种颜色`,
};
