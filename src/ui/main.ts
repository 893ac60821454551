import { obtainIsolation } from './shell/isolation.ts';
import { startPage } from './shell/page.ts';
import { WORLDS } from './worlds.ts';

void obtainIsolation().then(() => startPage(WORLDS));
