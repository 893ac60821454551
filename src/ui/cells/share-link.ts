import { writeLink } from '#shared/cells/link.ts';
import type { CellTypes, Shareable } from '#shared/cells/types.ts';
import { valueOf } from '#shared/result.ts';
import type { Shell } from '#ui/shell/view.ts';

export async function shareLink(shell: Shell<CellTypes>): Promise<void> {
  const shareable = valueOf(await shell.simulation.ask('shareable', null));
  const { parameters, content } = writeLink(shareable);
  shell.share(parameters, content, describe(shareable));
}

function describe(shareable: Shareable): string {
  if ('scene' in shareable) {
    if (shareable.tick === undefined) {
      return 'The link holds this world as it began. Its cells as they are now would not fit.';
    }
    const advice = shareable.tick > 0 ? ' To share it from the start, go to tick 0 first.' : '';
    return `The link holds the rule, and the cells as they are at tick ${shareable.tick}, without their history.${advice}`;
  }
  const { ruleChangedAtTick } = shareable;
  if (ruleChangedAtTick === undefined) {
    return 'The link holds the world itself, and opens it at tick 0.';
  }
  return (
    `The link starts this world afresh, under its present rule from tick 0. Here the rule changed ` +
    `at tick ${ruleChangedAtTick}, so the link’s world will run differently. This one is too ` +
    'large for a link: use Save to share it as it is.'
  );
}
