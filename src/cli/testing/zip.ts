import { zipSync } from 'fflate';

/** "张三", "李四" and "郑伟" in GBK. In a name, `{0}`, `{1}` and `{2}` stand for them. */
export const GBK_NAMES = ['d5c5c8fd', 'c0eecbc4', 'd6a3ceb0'].map((hex) => Buffer.from(hex, 'hex'));

/** A zip of contents by name. The names are bytes, as Windows writes them, without a flag. */
export function zip(files) {
  const entries = Object.entries(files).map(([name, content]) => [
    name.replace(/\{(\d)\}/g, '<$1$1>'),
    Array.isArray(content) ? content : Buffer.from(content),
  ]);
  const text = Buffer.from(zipSync(Object.fromEntries(entries))).toString('latin1');
  const named = text.replace(/<(\d)\1>/g, (_, at) => GBK_NAMES[at].toString('latin1'));
  return Buffer.from(named, 'latin1');
}
