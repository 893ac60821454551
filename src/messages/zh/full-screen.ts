import type { fullScreen as english } from '../en/full-screen.ts';
import { figure } from './grammar.ts';

export const fullScreen: typeof english = {
  'fullScreen.enter': '全屏',
  'fullScreen.exit': '退出全屏',
  'fullScreen.hint': (key) => `全屏（${key}）`,
  'fullScreen.inNewTab': '在新标签页中全屏显示',
  'fullScreen.windowOnly': '浏览器不允许在这里全屏，已改为铺满窗口。',
  'fullScreen.noNewTab': '所在的网页不允许这个嵌入窗口全屏，也不允许它打开新标签页。',
  'fullScreen.rule1': (atLeast, overPercent) =>
    `同色邻居至少 ${figure(atLeast)} 个且占比超过 ${figure(overPercent)}%：变为下一种颜色`,
  'fullScreen.rule2': (atLeast, underPercent) =>
    `否则，上一种颜色至少 ${figure(atLeast)} 个且占比低于 ${figure(underPercent)}%：变为该色`,
};
