/** Records through the dialog, and decodes with the browser's own players, not the encoders' code. */
import { button, downloaded, expect } from './page.ts';

export const videoDialog = (page) => page.getByRole('dialog', { name: 'Video' });

export async function openVideoDialog(page, choices = {}) {
  await button(page, 'Export').click();
  await button(page, 'Video').click();
  await expect(videoDialog(page)).toBeVisible();
  await choose(page, choices);
}

/** Numbers are typed, and words chosen from a list by how they start. */
export async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices)) {
    const control = videoDialog(page).getByLabel(name, { exact: true });
    if (typeof value === 'number') {
      await control.fill(String(value));
    } else {
      const labels = await control.getByRole('option').allTextContents();
      await control.selectOption(labels.find((label) => label.startsWith(value)));
    }
  }
}

export const record = (page) => downloaded(page, () => button(page, 'Record').click());

/** A file's length in seconds, and its picture at each of `times`. */
export async function decode(page, { name, bytes }, times) {
  const player = name.endsWith('.gif') ? playGif : playMovie;
  const played = await page.evaluateHandle(player, { base64: bytes.toString('base64'), times });
  const pictures = [];
  for (const at of times.keys()) {
    pictures.push(await pixelsOf(await played.evaluateHandle(({ images }, i) => images[i], at)));
  }
  return { seconds: await played.evaluate(({ seconds }) => seconds), pictures };
}

async function playMovie({ base64, times }) {
  const video = document.createElement('video');
  const event = (type) =>
    new Promise((resolve, reject) => {
      video.addEventListener(type, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  // A seek can end a moment before its frame can be read.
  const currentPicture = () =>
    createImageBitmap(video).catch((error) => {
      if (error.name !== 'InvalidStateError') throw error;
      return new Promise(requestAnimationFrame).then(currentPicture);
    });
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  video.src = URL.createObjectURL(new Blob([bytes]));
  await event('loadeddata');
  const images = [];
  for (const seconds of times) {
    // A time on the very edge of a frame could round to the one before.
    video.currentTime = seconds + 0.01;
    await event('seeked');
    images.push(await currentPicture());
  }
  return { seconds: video.duration, images };
}

async function playGif({ base64, times }) {
  const data = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const decoder = new ImageDecoder({ data, type: 'image/gif' });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const images = [];
  let endUs = 0;
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    endUs += image.duration;
    while (1e6 * times[images.length] < endUs) images.push(await createImageBitmap(image));
    image.close();
  }
  return { seconds: endUs / 1e6, images };
}

/** Brings a canvas or an image out of the page, as RGBA. */
export async function pixelsOf(handle) {
  const { base64, ...size } = await handle.evaluate((image) => {
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    let text = '';
    for (let at = 0; at < data.length; at += 8192) {
      text += String.fromCharCode.apply(null, data.subarray(at, at + 8192));
    }
    return { width, height, base64: btoa(text) };
  });
  return { ...size, data: Buffer.from(base64, 'base64') };
}

export function colourAt({ width, data }, x, y) {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return [data[at], data[at + 1], data[at + 2]];
}

/** Video is lossy, so a colour has only to be near. */
export function isNear(colour, wanted) {
  return colour.every((level, at) => Math.abs(level - wanted[at]) < 40);
}

/** The middle of the box round all the pixels of a colour, or undefined if there are none. */
export function middleOf(picture, wanted) {
  const [xs, ys] = [new Set(), new Set()];
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      if (!isNear(colourAt(picture, x, y), wanted)) continue;
      xs.add(x);
      ys.add(y);
    }
  }
  const middle = (places) => (Math.min(...places) + Math.max(...places) + 1) / 2;
  return xs.size > 0 ? [middle(xs), middle(ys)] : undefined;
}
