import type { grade as english } from '../en/grade.ts';
import { listed, spaced } from './grammar.ts';
import { mistakes } from './mistakes.ts';

const SYSTEMS = {
  moodle: 'Moodle',
  blackboard: 'Blackboard',
  sakai: 'Sakai',
  canvas: 'Canvas',
  plain: '普通文件夹',
};

function some(first: string, more: number, unit: '项' | '人'): string {
  return more > 0 ? `${first} 等 ${more + 1} ${unit}` : first;
}

export const grade: typeof english = {
  'grade.about': '批改全班的作业，生成成绩和评语',
  'grade.usage': 'DOWNLOAD --out DIR [选项] [-- COMMAND...]',
  'grade.download': '从 Sakai、Blackboard、Moodle 或 Canvas 下载的作业，或普通的 zip、文件夹',
  'grade.command': '启动每个程序的命令（默认：自动查找并编译）',
  'grade.out': '存放成绩和评语；若已有结果，则接着批改',
  'grade.with': '给每份作业添加一个文件，如课程提供的 jar',
  'grade.args': '传给每个程序的参数，如 --terminal',
  'grade.jobs': '同时批改 N 份（默认：每核一份，加 --speed 时为 1）',
  'grade.noSandbox': '不用沙箱，以你自己的权限运行作业',

  'grade.sameFolder': (download) => spaced`--out 不能与${download}是同一个文件夹`,
  'grade.withoutSandbox':
    '也可以加 --no-sandbox，但这样一来，每份作业都能读取、修改和发送你有权访问的一切',
  'grade.found': (count, system) => `找到 ${count} 份作业（${SYSTEMS[system]}）`,
  'grade.strays': (path, more) => `已跳过不属于任何学生的内容：${some(path, more, '项')}`,
  'grade.escapedNames': '有些名称显示为 % 转义。要正常显示，请指定编码，如 --encoding gbk',
  'grade.absent': (id, more) => `作业已不存在，未列入成绩：${some(id, more, '人')}`,
  'grade.damagedResume': (file) => `${file} 已损坏，将全部重新批改`,
  'grade.keptOlder': (folder) => `以前的成绩和评语保留在 ${folder}`,
  'grade.keptMarks': (count, total) => `${total} 份作业中，有 ${count} 份沿用上次的成绩`,
  'grade.keptYours': (yours, ours) => `你的 ${yours} 保持原样，新生成的是 ${ours}`,
  'grade.marking': '正在批改',
  'grade.scored': (done, total, who, score, ids) =>
    `${done}/${total} ${who}：${score} 分${ids.length > 0 ? `（${listed(ids)}）` : ''}`,
  'grade.unscored': (done, total, who, status): string =>
    `${done}/${total} ${who}：${grade[`class.status.${status}`]}（${status}）`,
  'grade.nobodyAnswered': (feedback) =>
    `没有一份作业给出答案，所以没有写入或改动任何成绩。例如：\n  ${feedback.join('\n  ')}`,
  'grade.sheetRefused': (file) => `没有填写 ${file}：它不是这些学生的成绩单（须为按分数计的 CSV）`,
  'grade.sheetFilled': (file, fullMarks) =>
    `已填写成绩单 ${file}，满分 ${fullMarks}。没有成绩的行保持原样`,
  'grade.noRow': (id, more) => `成绩单里找不到 ${some(id, more, '人')}`,
  'grade.done': (xlsx, csv, report) => `成绩在 ${xlsx} 和 ${csv} 中。请先看班级报告 ${report}。`,

  'download.empty': (path) =>
    spaced`${path}中没有作业。请提供下载的原始文件，或一个文件夹，其中每名学生一个子文件夹`,
  'download.twice': (path, id) => spaced`${path}中${id}出现了两次。是不是混入了两次作业？`,
  'download.nested': (folder) => `${folder} 本身就是一整批作业。请分别批改每个这样的文件夹`,
  'zip.notZip': '不是 zip 文件，或者文件不完整',
  'zip.otherKind': '只支持 zip 格式',
  'zip.password': '设有密码',
  'zip.damaged': '文件已损坏',
  'zip.refused': () => '文件已损坏，或使用了不支持的压缩方式',

  'unpack.unreadable': (file, cause) => `无法读取 ${file}：${cause}。`,
  'unpack.unopened': (file, cause) => `无法打开压缩包 ${file}：${cause}。`,
  'unpack.pathLeadsOut': (archive, path) =>
    `${archive ? `压缩包 ${archive} ` : '下载的作业'}中有一个指向外部的路径：${path}。`,
  'unpack.linkLeadsOut': (link) => `链接 ${link} 指向作业之外，已忽略。`,
  'unpack.tooManyBytes': (megabytes, kind) =>
    `作业中的${kind === 'files' ? '文件' : '压缩包'}总共超过了 ${megabytes} MB。`,
  'unpack.tooManyFiles': (most) => `作业中的文件超过了 ${most} 个。`,
  'unpack.zipsTooDeep': (most) => `作业中的压缩包嵌套超过了 ${most} 层。`,
  'unpack.foldersTooDeep': (most) => `作业中的文件夹嵌套超过了 ${most} 层。`,
  'feedback.heading': (name, id) => `作业评语：${name}${id === undefined ? '' : `（${id}）`}`,
  'feedback.program': (file) => `评测的程序是 ${file}。`,
  'feedback.noScore': (reason) => `这份作业没有成绩。${reason}`,
  'feedback.noRunCounts': (fault) => `没有一次运行是有效的。${fault}`,
  'feedback.nothingToStart': '启动命令找不到要运行的程序。',
  'feedback.notLoaded': (file) => `无法加载 ${file}。`,
  'feedback.notCopied': (cause) => `无法复制作业的文件：${cause}。`,
  'feedback.refused': (error) => `rgby ${error}。`,
  'feedback.crashed': 'rgby 在批改这份作业时自身出错，或被强制终止。',

  'class.unfinished': (count) => `批改尚未完成：还有 ${count} 名学生。`,
  'class.scored': '已评分',
  'class.scoredCount': (count, total) => `${count}/${total}`,
  'class.meanScore': '平均分（满分 100）',
  'class.median': '中位数',
  'class.settings': (tests, seed, rule, tolerance, allowed) =>
    (tests === undefined ? '使用内置测试点批改' : spaced`使用${tests}中的测试点批改`) +
    `，随机种子 ${seed}，规则 ${rule}，容差 ${tolerance}` +
    `${allowed.length > 0 ? `；${listed(allowed)} 不扣分` : ''}。`,

  'class.byHand': '需人工复核',
  'class.byHandNote': '没能运行的作业没有成绩，也不计入平均分。点击姓名可查看评语。',
  'class.spread': '成绩分布',
  'class.spreadNote': '各分数段的人数。',
  'class.topics': '各考点情况',
  'class.topicsNote': '各考点中测试点的平均通过率。',
  'class.mistakes': '常见错误',
  'class.mistakesNote': (most) => `最多列出 ${most} 种，措辞与学生看到的相同。`,
  'class.speed': '速度',
  'class.speedNote': (required) =>
    `取两个大场景中较慢的一个，要求达到 ${required} 步/秒。` +
    '增长指数表示每步耗时随细胞数的几次方增长：用树或网格约为 1，两两检查的暴力解法为 2。',
  'class.all': '全部学生',
  'class.allNote': '点击姓名可查看评语。',

  'class.student': '学生',
  'class.students': '人数',
  'class.score': '成绩',
  'class.why': '原因',
  'class.topic': '考点',
  'class.mean': '平均',
  'class.mistake': '错误',
  'class.rate': '步/秒',
  'class.growth': '增长指数',
  'class.verdict': '结论',
  'class.passed': '通过数',
  'class.findings': '发现的问题',

  'class.topicName': (id) => mistakes[`topic.${id}`],
  'class.quoted': (words) => `“${words}”`,
  'class.notFinished': '未完成',
  'class.tooSlow': '太慢',
  'class.fastEnough': '达标',
  'class.scoredNothing': '能运行，但没有得分',
  'class.status.no-program': '没有找到程序',
  'class.status.build-failed': '编译失败',
  'class.status.no-compiler': '没有安装所需的编译器',
  'class.status.bad-archive': '压缩包无法打开',
  'class.status.too-large': '作业太大',
  'class.status.unreadable': '文件无法读取',
  'class.status.judge-failed': 'rgby 批改时出错',
};
