import { linkChoices } from '#shared/cells/link-choices.ts';
import { isDefaultRule, ruleNumbers } from '#shared/cells/rule-numbers.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Series } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import { menu, type ButtonOptions } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Viewport } from './viewport.ts';

export function exportMenu(
  shell: Shell<CellTypes>,
  viewport: Viewport,
  video: ButtonOptions,
): HTMLElement {
  async function shareLink(): Promise<void> {
    shell.share?.(linkChoices(valueOf(await shell.simulation.ask('shareable', null))));
  }

  async function exportScene(): Promise<void> {
    const { file, rule } = valueOf(await shell.simulation.ask('sceneFile', null));
    shell.download(shell.fileName('txt'), file);
    if (isDefaultRule(rule)) return;
    shell.notify(
      `The scene was exported. A scene file cannot hold your rule (${ruleNumbers(rule).join(', ')}), ` +
        'so it will run under the standard one. Save keeps the rule.',
    );
  }

  async function exportPicture(): Promise<void> {
    shell.download(shell.fileName('png'), await viewport.toPng());
  }

  async function exportPopulations(): Promise<void> {
    const csv = populationCsv(await shell.simulation.series());
    shell.download(shell.fileName('csv'), new Blob([csv], { type: 'text/csv' }));
  }

  return menu({ label: 'Export', icon: 'export', look: 'quiet' }, [
    { label: 'Link to this world', icon: 'link', onClick: () => void shareLink() },
    { label: 'Scene file', icon: 'download', onClick: () => void exportScene() },
    { label: 'Picture (PNG)', icon: 'image', onClick: () => void exportPicture() },
    video,
    { label: 'Populations (CSV)', icon: 'chart', onClick: () => void exportPopulations() },
  ]);
}

/** It holds counts alone: no title or name that a spreadsheet could take for a formula. */
function populationCsv({ ticks, columns }: Series): string {
  const rows = Array.from(ticks, (tick, row) => [tick, ...columns.map((column) => column[row])]);
  return [['tick', ...COLOUR_NAMES], ...rows].map((row) => `${row.join(',')}\r\n`).join('');
}
