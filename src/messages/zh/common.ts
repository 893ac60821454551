import type { common as english } from '../en/common.ts';

export const common: typeof english = {
  'common.verbatim': (text) => text,
  'common.in': (place, cause) => `${place}：${cause}`,
  'common.sentences': (sentences) => sentences.join(''),
  'common.cancel': '取消',
  'common.close': '关闭',
  'colour.red': '红色',
  'colour.green': '绿色',
  'colour.blue': '蓝色',
  'colour.yellow': '黄色',
};
