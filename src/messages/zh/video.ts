import type { video as english } from '../en/video.ts';
import { figure } from './grammar.ts';

const PACES: Partial<Record<number, string>> = { 0.25: '¼×', 0.5: '½×', 1: '实时' };

const inMegabytes = (bytes: number): string =>
  `${(bytes / 1e6).toLocaleString('en', { maximumSignificantDigits: 2 })} MB`;

function inSeconds(seconds: number): string {
  const digits = seconds < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 };
  return `${seconds.toLocaleString('en', digits)} 秒`;
}

export const video: typeof english = {
  'video.title': '视频',
  'video.from': '起始步',
  'video.to': '结束步',
  'video.range': '片段',
  'video.fromStart': '从头开始',
  'video.aroundNow': '当前步附近',
  'video.speed': '倍速',
  'video.pace': (timesRealTime) => PACES[timesRealTime] ?? `${timesRealTime}×`,
  'video.format': '格式',
  'video.pictureSize': '尺寸',
  'video.small': (width, height) => `小（${width} × ${height}）`,
  'video.medium': (width, height) => `中（${width} × ${height}）`,
  'video.large': (width, height) => `大（${width} × ${height}）`,
  'video.gifOnly': '浏览器没有提供 MP4 或 WebM 编码器，所以只能录制 GIF。',

  'video.length': (seconds, proviso) =>
    `录制当前画面，时长约 ${inSeconds(seconds)}${proviso ? `，${proviso}` : ''}。`,
  'video.unsteered': (length, tick) =>
    `${length}第 ${tick} 步之后无人操控：请先玩一会儿，或开启“电脑托管”。`,
  'video.fileSize': '文件大小',
  'video.sizeAtMost': (bytes) => `最多约 ${inMegabytes(bytes)}，画面变化少时会小得多。`,
  'video.estimating': '正在估算大小…',
  'video.sizeSoFar': (bytes) => `正在估算大小，目前约 ${inMegabytes(bytes)}…`,
  'video.size': (bytes, postable) =>
    `约 ${inMegabytes(bytes)}。${bytes > postable ? `许多网站只接受 ${inMegabytes(postable)} 以内的文件。` : ''}`,

  'video.record': '录制',
  'video.recording': '正在录制',
  'video.starting': '正在准备',
  'video.seeking': (tick) => `正在跳转到第 ${tick} 步`,
  'video.atTick': (tick, last) => `第 ${tick} 步，录到第 ${last} 步为止`,
  'video.recorded': (from, to, seconds, bytes) =>
    `已录制第 ${from} 到 ${to} 步：${inSeconds(seconds)}，${inMegabytes(bytes)}。`,
  'video.cancelled': '已取消，没有保存任何内容。',

  'video.notATick': (field, min, max) => `“${field}”必须是 ${min} 到 ${figure(max)} 之间的整数。`,
  'video.reversed': (from) => `“结束步”必须大于“起始步”（${from}）。`,
  'video.tooLong': (format, seconds, tick) =>
    `${format} 视频最长 ${seconds} 秒。请最迟在第 ${tick} 步结束，或更改倍速、格式。`,
  'video.tooLarge': (bytes, tick) =>
    `录到第 ${tick} 步时，文件已超过 ${bytes / 1e6} MB。请提前结束，或选择较小的尺寸。`,
  'video.cannotEncode': (format, width, height) =>
    `浏览器无法编码 ${width} × ${height} 的 ${format}，请换一种尺寸或格式。`,
  'video.recorder': '录像功能',
  'video.encoder': (format) => `${format} 编码器`,
};
