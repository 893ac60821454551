/** The script of a pool's helper thread in a browser. */
import { serveAssignment, type Assignment } from '../task-board.ts';

addEventListener('message', (event: MessageEvent<Assignment>) => serveAssignment(event.data));
postMessage('ready');
