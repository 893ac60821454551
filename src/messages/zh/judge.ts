import type { Ending, judge as english } from '../en/judge.ts';
import { listed, spaced } from './grammar.ts';

function ended(ending: Ending): string {
  switch (ending.kind) {
    case 'cpu-time':
      return `用满 ${ending.seconds} 秒 CPU 时间后仍未结束`;
    case 'time':
      return `运行 ${ending.seconds} 秒后仍未结束`;
    case 'memory':
      return `超出了 ${ending.megabytes} MB 的内存限制`;
    case 'output':
      return `的输出超过了 ${ending.megabytes} MB`;
    case 'processes':
      return `启动了超过 ${ending.processes} 个进程或 ${ending.threads} 个线程`;
    case 'signal':
      return `被信号 ${ending.signal} 终止`;
    case 'status':
      return `异常结束，退出码为 ${ending.status}${ending.signal ? `（即 ${ending.signal}）` : ''}`;
    case 'lingering':
      return '输出答案后仍未结束';
  }
}

/** Each goes before "结果是对的". */
const CONTROLS = {
  restarted: '若以这一步之前的位置为初始状态',
  moved: '挪到一个更大、且另有一个巨大细胞的世界里',
  alone: '单独运行时',
  scaled: '按比例缩小后',
  'beside-giant': '在远处放一个巨大细胞、使每次搜索的范围都变大时',
};

const FAILED_IN = {
  crash: '崩溃',
  'time-out': '超时',
  'out-of-memory': '内存超限',
  'endless-output': '输出超限',
  'bad-output': '的答案缺失、多余或无法识别',
  'wrong-answer': '答案错误',
  'not-run': '因程序多次被强制终止而没有运行',
};

const TEST_NAMING =
  '一个测试点由 NAME.in 或 NAME.txt，以及同一文件夹中的 NAME.ans、NAME.out 或 NAME_out.txt 组成';

export const judge: typeof english = {
  'report.passedOf': (passed, total) => `${passed}/${total}`,
  'report.causes': (causes) => listed(causes),
  'report.notExamined': (count, total, obstacle) =>
    `${count < total ? `${count} 个测试点` : ''}未能评测：${obstacle}`,
  'cause.crash': '崩溃',
  'cause.time-out': '超时',
  'cause.out-of-memory': '内存超限',
  'cause.endless-output': '输出超限',
  'cause.bad-output': '输出格式错误',
  'cause.unexplained': '原因不明',
  'cause.tooSlow': '太慢',
  'cause.fewDigits': '输出位数太少',
  'obstacle.noAnswer': '程序没有答出第一个场景',
  'obstacle.otherCells': '程序回答的不是所查询的细胞',
  'obstacle.fewDigits': '程序输出的位数太少',
  'obstacle.noClock': '无法从细胞的移动判断程序运行到了哪一步',
  'obstacle.manyQueries': '程序不能连续回答多个查询',
  'obstacle.earlierMistake': '这里要用到的计步、移动或变色，程序还有错',
  'obstacle.earlierScenes': '程序没有答出前面的场景',

  'report.passed': (passed, total, tolerance, rule) =>
    `共 ${total} 个测试点，通过 ${passed} 个（容差 ${tolerance}${rule ? `，规则 ${rule}` : ''}）。`,
  'report.score': (score) => `得分 ${score}。`,
  'report.failedIn': (verdict, count, shown) =>
    `${count} 个测试点${FAILED_IN[verdict]}：${listed(shown)}${count > shown.length ? ' 等' : ''}。`,
  'report.allowed': (ids) => `已发现但不扣分的错误：${listed(ids)}。`,
  'report.otherRule': (rule, wrong, total, source, first) =>
    spaced`按规则${rule}计算，${source}的${total}个答案中有${wrong}个不对（最早是第${first}个），所以无法指出错误原因。` +
    '如果这些答案是按别的规则生成的，请用 --rule 指定。',
  'report.theTest': (name) => spaced`测试点${name}`,

  'failure.in': (test, fault) => spaced`测试点${test}：${fault}`,
  'failure.wrong': '有答案不对。',
  'failure.unexplained': '有答案不对，但不符合任何一种已知的错误。',
  'failure.scene': (width, height, cells, shown) => {
    const size = `场景宽 ${width}、高 ${height}`;
    if (shown === cells) return `${size}${cells > 0 ? '：' : '。'}`;
    return `${size}，共 ${cells} 个细胞${shown > 0 ? '，其中：' : '。'}`;
  },
  'failure.asks': (queries) =>
    `查询的是：${listed(queries.map(({ id, seconds }) => `${seconds} 秒时的 ${id} 号细胞`))}。`,
  'failure.ownTime': '表中的时间是按你的程序选的：查询这个时间，它回答的才是这一步的状态。',
  'failure.moreDigits': '请多输出几位。',
  'failure.swapped': '这些都是其他查询的正确答案。请按查询的顺序输出。',
  'failure.byTheRules': (id, tick) => `按照规则，${id} 号细胞在第 ${tick} 步应当是这样：`,
  'failure.standardError': '程序的标准错误输出：',
  'failure.watch': (path) => `观看这个场景：rgby serve ${path}`,
  'failure.cell': '细胞',
  'failure.radius': '半径',
  'failure.range': '感知范围',
  'failure.starts': '初始状态',
  'failure.time': '时间',
  'failure.tick': '步数',
  'failure.given': '你的答案',
  'failure.expected': '正确答案',
  'failure.wrongRow': '错误',

  'detail.turnedAlone': '没有感知到其他细胞时，颜色应保持不变。你是不是把细胞自己也算进去了？',
  'detail.betweenTicks': (seconds, tick) =>
    `这里第一个查询的时间是 ${seconds} 秒，介于第 ${tick} 步和第 ${tick + 1} 步之间。其他考点只查询了恰好落在某一步上的时间。`,
  'detail.fromTick': (tick) => `下表中你的答案其实是第 ${tick} 步的状态。`,
  'detail.onlyColours': (colours) => `这个错误只出现在${listed(colours)}细胞上。`,
  'detail.dependsOnPlace': '这些细胞单独运行或换个位置，程序的答案就不一样了。',
  'detail.hidesOthers': '它可能掩盖其他考点的错误，改正后请再评测一次。',
  'detail.missed': (tick, id, missed, mayBeDoubled) =>
    `在第 ${tick} 步，${id} 号细胞漏掉了 ${listed(missed)} 号细胞${missed.length === 1 ? '' : '中的一个'}` +
    `${mayBeDoubled ? '，或者把另一个细胞算了两次' : ''}。`,
  'detail.rightIn': (control) => `同样是这些细胞，${CONTROLS[control]}，结果是对的。`,
  'detail.crowdRightIn': (control) =>
    `在一大群细胞里，出现同类错误的细胞${CONTROLS[control]}，结果是对的。`,
  'detail.drifted': (tick) =>
    `这一步是以你自己第 ${tick} 步的答案为起点来检查的，而那时这个细胞附近已经有错了。`,
  'detail.madeUpFor': '另一处错误碰巧把它抵消了，所以从这个答案上看不出来。',

  'timing.heading': (scene, required, cells, isTimed) =>
    `${scene === 'dense' ? '密集' : '稀疏'}场景的速度（要求 ${cells} 个细胞时达到 ${required} 步/秒）：` +
    (isTimed ? '' : '没有一次运行能按时给出答案。'),
  'timing.cells': '细胞数',
  'timing.rate': '步/秒',
  'timing.over': (ticksPerSecond) => `超过 ${ticksPerSecond}`,
  'timing.fastEnough': '达标',
  'timing.tooSlow': '太慢',
  'timing.unfinished': '未完成',
  'timing.growth': (power, seemsQuadratic) =>
    `设细胞数为 n，每步耗时按 n^${power.toFixed(1)} 增长。${seemsQuadratic ? '两两检查的暴力解法是 n^2，用树或网格则约为 n^1。' : ''}`,

  'program.failed': (ending, floodMegabytes) =>
    `程序${ended(ending)}${floodMegabytes ? `，而且输出已超过 ${floodMegabytes} MB` : ''}。`,
  'program.lingers': '程序输出最后一个答案后没有退出。答案仍然有效。',
  'program.waits': '程序输出最后一个答案后还在等待输入。答案仍然有效。',
  'program.cannotStart': (file, cause) => `无法启动 ${file}：${cause}`,
  'program.notFound': '找不到这个程序',
  'program.inQuotes': '找不到这个程序。命令不经过 shell，请把各个参数分开写，不要整体加引号',

  'sandbox.none': (cause, advice) => `没有可用的沙箱：${cause}。\n${advice}`,
  'sandbox.needsLinux':
    '沙箱需要 Linux。在 Windows 上，请用“wsl --install”安装 WSL 2，再在其中运行 rgby',
  'sandbox.needsBubblewrap': '请安装 bubblewrap，例如运行“sudo apt install bubblewrap”',
  'sandbox.refused': (errorText) =>
    `“${errorText}”。需要 bubblewrap 0.8 或更高版本，且系统允许它创建用户命名空间`,
  'sandbox.leaveOut': '若要以你自己的权限运行程序，请去掉 --sandbox',
  'sandbox.notCopied': (reason) => `没有复制当前文件夹，程序只能看到命令中写出的文件。${reason}`,
  'sandbox.holdsHome': '它包含了你的主目录或临时目录。',

  'build.noFiles': '这份作业里没有文件。',
  'build.noProgram':
    '没有找到 Java、C 或 C++ 的 main 函数，也没有 Python、JavaScript 程序或 run.sh。',
  'build.noCompiler': (file, tool) => `${file} 需要 ${tool}，但本机没有安装。`,
  'build.failed': (file, ending) =>
    `${file} 编译失败${ending ? `：编译过程${ended(ending)}` : ''}。`,
  'build.startedFrom': (file, doubt) => `评测时运行的是 ${file}。${doubt}`,
  'build.answersToo': (file) => `${file} 也能给出答案。`,
  'build.noAnswers': (file) => `${file} 没有给出答案。`,

  'judge.testsOption': '改用 DIR 下的 .in 和 .ans 文件作测试点',
  'judge.timeOption': '程序每次运行的 CPU 时间限制',
  'judge.memoryOption': '程序及其子进程的内存限制',
  'judge.encodingOption': '文件名和标准错误的编码，如 gbk',
  'judge.allowOption': '这些错误不扣分',
  'judge.speedOption': '再用大场景测速，要求达到 15 步/秒',
  'judge.badEncoding': '应为编码名称，如 gbk 或 big5。',
  'judge.badSeconds': (most) => `应为秒数，大于 0 且不超过 ${most}。`,
  'judge.badId': (id, known) => `${id} 不是错误的代号。可选：${listed(known)}。`,
  'judge.cannotAllow': (id) => `只有内置测试点才能对 ${id} 不扣分，请去掉 --tests`,
  'judge.ruleTooLarge': (rule, most) =>
    `无法评测规则 ${rule}：需要在一个感知范围内放入超过 ${most} 个细胞`,
  'judge.ruleNeverFires': (rule) => `无法评测规则 ${rule}：在这条规则下，细胞永远不会变色`,

  'judge.description': '评测一个程序，并指出它的错误',
  'judge.usage': '[选项] -- COMMAND...',
  'judge.commandArgument': '要评测的程序：从标准输入读入场景，输出答案',
  'judge.sandboxOption': '复制当前文件夹，在 rgby grade 的沙箱中运行',
  'judge.outOption': '保存能重现错误的小场景，供 rgby serve 打开',
  'judge.details': `
不加 --sandbox 时，程序以你的权限运行，能读取、修改和发送你有权访问的一切。
命令不经过 shell，所以 COMMAND 只能是一个程序及其参数。`,
  'judge.progress': '正在评测',

  'testFolder.empty': (folder) => spaced`${folder}中没有测试点。${TEST_NAMING}`,
  'testFolder.noAnswers': (scene) =>
    `${scene} 没有对应的答案文件，可以用 rgby run 生成。${TEST_NAMING}`,
  'testFolder.noScene': (answers) => `${answers} 没有对应的场景文件。${TEST_NAMING}`,
  'testFolder.twoScenes': (answers, one, other) =>
    `${answers} 既可能对应 ${one}，也可能对应 ${other}。请给其中一个改名`,
  'testFolder.twoAnswers': (scene, one, other) =>
    `${scene} 有两个内容不同的答案文件：${one} 和 ${other}。请删除其中一个`,
  'testFolder.wrongCount': (scene, queries, file, answers) =>
    `${scene} 有 ${queries} 个查询，但 ${file} 有 ${answers} 个答案`,
  'testFolder.loop': (link) => `已跳过 ${link}：这个链接指向它自己所在的文件夹`,

  'tests.description': '生成 DOMjudge 或 Kattis 的题目包',
  'tests.folderArgument': '题目包的文件夹，名称只能含 a-z 和 0-9',
  'tests.details': `
题目包采用 ICPC 题目包格式（legacy），内含一份标准程序。
其中的场景由随机种子生成，能查出的错误与内置测试点相同。
再次运行时，若不另行指定，会沿用原来的种子和规则。
rgby 写入的文件会被替换，你添加或修改过的文件都会保留。`,
  'tests.emptyName': '要写入的文件夹名称为空',
  'tests.isFile': (folder) => `无法把题目包写入 ${folder}：它是文件，不是文件夹`,
  'tests.badSettings': (path) =>
    `${path} 中应有 seed、rule 和 uuid。请改正它；或者删除它，重新生成一套保密的测试点`,
  'tests.kept': (path) => `已保留你的 ${path}。若要换成 rgby 生成的，请删除它后重新运行`,
  'tests.badName': (name) => `题目包的名称只能含 a-z 和 0-9，上传前请给“${name}”改名`,
  'tests.wrote': (count, seed, rule, folder) =>
    spaced`已把${count}个测试点写入${folder}（随机种子${seed}，规则${rule}）`,
  'tests.publicSeed': (seed) =>
    `随机种子 ${seed} 的测试点，学生用 rgby judge 就能得到。如需保密，请用 --seed 另选一个`,
  'tests.newSeed': '题目包里没有记录随机种子，所以用了一个新的。如需指定，请加 --seed',
  'tests.holdsSolution': (path) => `题目包里有标准程序 ${path}，请不要发给学生`,
};
