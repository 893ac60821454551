import type { Command } from 'commander';
import { examples, wholeNumber } from '../conventions/options.ts';
import { DEFAULT_PORT } from '../serve/listen.ts';
import { servePage } from '../serve/serve-page.ts';
import { servedFile } from '../serve/served-file.ts';

export function define(command: Command): void {
  command
    .description('open the page in a browser')
    .argument('[FILE]', 'a scene or a saved session to open in it')
    .option(
      '--port <N>',
      `listen on this port; 0 takes any (default: ${DEFAULT_PORT}, or the next free one)`,
      wholeNumber(0, 65535),
    )
    .option('--no-open', 'only print the address')
    .addHelpText('after', examples('rgby serve scene.txt', 'rgby serve --port 8080 --no-open'))
    .action(async (path: string | undefined, options: { port?: number; open: boolean }) => {
      const file = path === undefined ? undefined : servedFile(path);
      await servePage({ ...options, file });
    });
}
