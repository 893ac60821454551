import { spawnSync } from 'node:child_process';
import which from 'which';

/** In CI its absence is a failure. */
export function skipWithout(skip, ...programs) {
  const missing = programs.filter((name) => !which.sync(name, { nothrow: true }));
  skip(missing.length > 0 && !process.env.CI, `this system has no ${missing.join(' or ')}`);
}

export function skipWithoutSandbox(skip) {
  const words = ['--unshare-user', '--disable-userns', '--ro-bind', '/', '/', 'true'];
  const works = spawnSync('bwrap', words).status === 0;
  skip(!works && !process.env.CI, 'this system has no bubblewrap 0.8 that can make a sandbox');
}
