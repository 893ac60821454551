/** The guards, tried on files and a server that the tests make. */
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { message } from '#messages/message.ts';
import { skipWithoutSandbox } from '../../testing/programs.ts';
import { scratchFolder } from '../../testing/rgby.ts';
import { openSandbox } from './sandbox.ts';
import { Workspace, shareCommand } from './workspace.ts';

beforeEach(({ skip }) => skipWithoutSandbox(skip));

function workspaceOf({ toolchain = {}, shown = [], hidden = [] } = {}) {
  const sandbox = openSandbox(toolchain, { shown, hidden, advice: message('sandbox.leaveOut') });
  const host = { sandbox, toolchain, encoding: 'utf-8', limits: { seconds: 10, megabytes: 1024 } };
  return Workspace.of(new Map([['own', Buffer.from('mine\n')]]), host, scratchFolder());
}

const stepOf = (script) => ({ command: ['bash', '-c', script], folder: '' });

async function outputOf(workspace, script) {
  const run = await workspace.runner(stepOf(script))({
    input: Buffer.alloc(0),
    maxOutputBytes: 1e6,
  });
  return `${run.output}`;
}

test("a program has its own files, and none of the teacher's files, environment or network", async () => {
  const teacher = scratchFolder({ diary: 'private' });
  vi.stubEnv('NOTE', 'private');
  onTestFinished(vi.unstubAllEnvs);
  const server = createServer((socket) => socket.end('private')).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const nosy = `cat own ${teacher}/diary; grep -ah private /proc/*/environ
    cat </dev/tcp/127.0.0.1/${server.address().port}; mkdir -p ${teacher}; touch ${teacher}/left`;
  expect(await outputOf(workspaceOf(), nosy)).toBe('mine\n');
  expect(readdirSync(teacher)).toEqual(['diary']);
});

test('a toolchain works from anywhere, without what lies beside it or is hidden in it', async () => {
  const home = scratchFolder({
    'bin/tool': '#!/bin/bash\ncat "${0%/*}"/../{lib/part,lib/tests/1.ans,token}',
    'lib/part': 'works',
    'lib/tests/1.ans': 'private',
    token: 'private',
  });
  chmodSync(join(home, 'bin/tool'), 0o755);
  const toolchain = { tool: join(home, 'bin/tool') };
  const workspace = workspaceOf({ toolchain, hidden: [join(home, 'lib/tests')] });
  expect(await outputOf(workspace, `tool; touch ${home}/lib/new && echo written`)).toBe('works');
});

test('what a build makes is there in each run, and what a run writes is not', async () => {
  const built = await workspaceOf().build(stepOf('echo log; echo built >made'));
  const script = 'echo run >>made; cat made';
  expect([await outputOf(built, script), await outputOf(built, script)]).toEqual([
    'built\nrun\n',
    'built\nrun\n',
  ]);
});

test('every place that can be written to is small, and no other can be mounted', async () => {
  const script = `df -am --output=size,target | while read size place; do
      touch $place/.probe 2>/dev/null && echo $place $size; done
    mount -t tmpfs none /tmp && echo mounted; unshare -Urm true && echo nested`;
  expect(await outputOf(workspaceOf(), script)).toBe('/submission 384\n/tmp 128\n/dev/shm 128\n');
});

test("a command shares the files that it names, but no folder that holds the teacher's", () => {
  const top = scratchFolder({ 'class/run.sh': '', 'lib/a.jar': '' });
  const words = ['sh', '../run.sh', `.:${top}/lib/*`, `-Dhome=${top}`, '/dev/stdin', 'lib'];
  const place = { folder: join(top, 'class/li'), hidden: [join(top, 'class')], isCopied: true };
  expect(shareCommand(words, {}, place)).toMatchObject({
    command: words.with(1, join(top, 'class/run.sh')),
    shared: [join(top, 'class/run.sh'), join(top, 'lib')],
  });
});
