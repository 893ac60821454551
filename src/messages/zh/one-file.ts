import type { oneFile as english } from '../en/one-file.ts';

export const oneFile: typeof english = {
  'oneFile.about': '把整个页面导出为一个 HTML 文件，无需服务器即可打开',
  'oneFile.file': '打开时显示的场景、存档或阵容（默认：示例列表）',
  'oneFile.title': '世界在页面中的名称（默认：FILE 的文件名）',
  'oneFile.needsWorld': (option) => `${option} 是用来设置世界的，请同时给出 FILE`,
  'oneFile.ruleIsForScenes': (file) => `--rule 只能用于场景，而 ${file} 不是场景`,

  'oneFile.menuItem': '网页',
  'oneFile.writing': '正在生成网页',
  'oneFile.build': '导出网页所需的文件',
  'oneFile.damaged': '这个文件里的世界不完整或已损坏。请重新下载，或请对方再发一份。',
  'oneFile.share':
    '本页面是一个文件，所以这个链接不是网址，但别人可以打开自己的 RGBY 页面，把它粘贴进去。要把页面连同世界一起发给别人，请点“导出”，再点“网页”。',
  'threads.oneFile': (count) => `${count} 个线程`,
  'threads.oneFile.reason': '单文件页面只用一个线程，结果完全相同。',
};
