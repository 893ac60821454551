/** The page hands its canvas to a worker, and shows what the worker reports. */
const [canvas] = document.getElementsByTagName('canvas');
const [caption] = document.getElementsByTagName('p');

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
worker.onmessage = ({ data }: MessageEvent<string>) => (caption.textContent = data);

const surface = canvas.transferControlToOffscreen();
worker.postMessage(surface, [surface]);
