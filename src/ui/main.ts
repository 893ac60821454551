import { obtainIsolation } from './shell/isolation.ts';
import { startPage } from './shell/page.ts';
import { WORLDS } from './worlds/index.ts';

void obtainIsolation().then(() => startPage(WORLDS));
