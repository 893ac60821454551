import type { snake as english } from '../en/snake.ts';
import { SIDES, figure } from './grammar.ts';

const STATES = {
  playing: '未结束',
  won: '已获胜',
  'hit-wall': '已结束',
  'hit-body': '已结束',
};

const eaten = (apples: number, steps: number): string =>
  `走了 ${figure(steps)} 步，吃到 ${figure(apples)} 个苹果`;
const steer = (isTouch: boolean): string => (isTouch ? '滑动屏幕' : '按方向键或 W A S D ');

export const snake: typeof english = {
  'snake.title': (width, height) => `贪吃蛇 ${width} × ${height}`,
  'snake.size': ({ width, height }, score) => `${width} × ${height}，${score} 分`,
  'snake.picture': '棋盘上的蛇',
  'snake.start': '开始',
  'snake.score': '得分',
  'snake.best': '最高分',
  'snake.autopilot': '电脑托管',
  'snake.autopilotHint': '让蛇自己走（P）',
  'snake.save': '保存进度',
  'snake.saveHint': '暂停，并把这一局存入浏览器',
  'snake.reload': '读取进度',
  'snake.reloadHint': '回到上次保存的进度',
  'snake.turn': (way) => `向${SIDES[way]}转`,
  'snake.autopilotKey': '开启或取消托管',

  'snake.ready': '准备',
  'snake.readyAdvice': (isTouch) => `${steer(isTouch)}即可出发。`,
  'snake.paused': '已暂停',
  'snake.pausedAdvice': (isTouch) => `${steer(isTouch)}即可继续。`,
  'snake.watching': '电脑托管中',
  'snake.watchingAdvice': (isTouch) => `${steer(isTouch)}即可接手。`,
  'snake.replayAdvice': '转个方向，或点“从这里接手”，接着玩。',
  'snake.outcome.won': '棋盘填满，你赢了！',
  'snake.outcome.hit-wall': '游戏结束：撞墙了',
  'snake.outcome.hit-body': '游戏结束：咬到自己了',
  'snake.result': (apples, steps) => `${eaten(apples, steps)}。`,
  'snake.newGame': '新游戏',
  'snake.watchAgain': '观看回放',
  'snake.videoResult': eaten,
  'snake.videoScore': (score, isAssisted) =>
    `得分 ${figure(score)}${isAssisted ? '（用过电脑托管）' : ''}`,
  'snake.videoProviso': '前提是蛇保持现在的速度，且游戏没有提前结束',

  'snake.thisGame': '本局',
  'snake.filled': '棋盘占用',
  'snake.length': '长度',
  'snake.squares': (length, area) => `${length}/${area} 格`,
  'snake.pace': '速度',
  'snake.stepsPerSecond': (steps) => `${steps.toFixed(1)} 步/秒`,
  'snake.noBestFromFile': '本局来自文件，不计入最高分。',
  'snake.noBestAssisted': '本局用过电脑托管，不计入最高分。',
  'snake.board': '棋盘',
  'snake.commonSizes': '常用尺寸',
  'snake.small': '小',
  'snake.classic': '经典',
  'snake.wide': '宽屏',
  'snake.huge': '超大',
  'snake.width': '宽',
  'snake.height': '高',
  'snake.sizeNote': '选择尺寸后会开始新游戏。',
  'snake.howItGoes': '玩法',
  'snake.rules': '每吃一个苹果，蛇就会变长、变快。别撞墙，也别咬到自己，填满棋盘即获胜。',
  'snake.tryAgain': '把时间轴拖回任意一步，就能从那里接手重来。',

  'snake.savedGame': '保存的进度',
  'snake.saved': '进度已存入浏览器。',
  'snake.reloaded': '已读取保存的进度。',
  'snake.notSaved': '进度未能保存：浏览器的存储空间已满或被禁用。',
  'snake.noStorage': '无法读取进度：浏览器的存储空间不可用。',
  'snake.nothingSaved': '这个浏览器里还没有保存过进度。',
  'snake.saveDamaged': '保存的进度已损坏。',
  'snake.replaceTitle': '覆盖已保存的进度？',
  'snake.onlyOneSave': '浏览器里只能保存一份进度。',
  'snake.savedOne': '已保存的进度',
  'snake.summary': ({ width, height, score, outcome }, steps) =>
    `${width} × ${height}，${eaten(score, steps)}，${STATES[outcome]}`,
  'snake.unreadable': '无法读取',
  'snake.keepSave': '保留原进度',
  'snake.replaceSave': '覆盖',

  'snake.notABoardSize': (quoted, { min, max }) =>
    `${quoted} 不是棋盘尺寸。请写成 20x12 的形式，每边 ${min} 到 ${max} 格。`,
  'snake.impossibleBoard': (width, height, { min, max }) =>
    `棋盘不能是 ${width} × ${height}：边长必须是 ${min} 到 ${max} 之间的整数。`,
  'snake.wrongSeed': '随机种子必须是非负整数。',
  'snake.noPromise': '宽和高都是奇数时，不存在走遍棋盘的回路，所以电脑不保证能赢。',
  'snake.isOver': '游戏已经结束。',
  'snake.alreadyHeading': (way) => `蛇已经在向${SIDES[way]}走了。`,
  'snake.cannotReverse': '蛇不能直接掉头。',
  'snake.turnsWaiting': '已经有两次转向在排队了。',
  'snake.keyInReplay': '回放时 P 键不起作用。要从这里切换，请点“电脑托管”。',

  'snake.damaged.squares': '格子与棋盘对不上',
  'snake.damaged.random': '随机数状态有误',
  'snake.damaged.turn': '含有蛇无法完成的转向',
  'snake.damaged.short': '蛇太短',
  'snake.damaged.pieces': '蛇身不连续',
  'snake.damaged.heading': '蛇头的朝向与来路不符',
  'snake.damaged.tail': '蛇尾的位置发生了跳跃',
  'snake.damaged.win': '只有填满棋盘才算获胜',
  'snake.damaged.food': '苹果不在空着的格子里',

  'snake.help': '让电脑自动玩贪吃蛇',
  'snake.help.runs': '局数',
  'snake.help.size': '棋盘尺寸，以格为单位',
  'snake.playing': '正在模拟',
  'snake.trials': (wins, runs, { width, height }, meanSteps) =>
    `在 ${width}x${height} 的棋盘上玩了 ${runs} 局，赢了 ${wins} 局，平均每局 ${figure(meanSteps)} 步。`,
};
