import type { locale as english } from '../en/locale.ts';

export const locale: typeof english = {
  'locale.option': (languages) => `语言：${languages.join(' 或 ')}（默认：跟随系统）`,
  'locale.options': '[选项]',
  'locale.command': '[命令]',
};
