export interface HelperLoss {
  /** When it was lost: before it had started, between tasks, or with a task in hand. */
  when: 'starting' | 'idle' | 'working';
  /** False once its replacements have failed too often. */
  isReplaced: boolean;
}

export function describeLoss({ when, isReplaced }: HelperLoss): string {
  if (when === 'working') {
    return 'A helper thread stopped answering. Its work was done again; nothing is lost.';
  }
  const fault = when === 'starting' ? 'did not start' : 'stopped between tasks';
  return isReplaced
    ? `A helper thread ${fault}. Another is being started; nothing is lost.`
    : `A helper thread ${fault}, again. The work goes on without it, with the same results.`;
}
