/** The script of a pool's helper thread in Node. */
import { parentPort } from 'node:worker_threads';
import { serveAssignment } from '../task-board.ts';

parentPort?.on('message', serveAssignment);
parentPort?.postMessage('ready');
