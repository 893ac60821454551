/**
 * For each shell, one line that runs a program on every scene. It looks in all folders below the
 * present one, since each unzipping tool makes other folders. It first deletes the old outputs, so
 * that a run which is cut short leaves none from an earlier version of the program.
 */
/* eslint-disable rgby/no-sentences -- these lines are for a shell to read */
import { OUTPUT_ENDING, SCENE_ENDING } from '#shared/test-files.ts';

export const SHELLS = ['cmd', 'powershell', 'unix'] as const;

export type ShellName = (typeof SHELLS)[number];

const [SCENES, OUTPUTS] = [`*${SCENE_ENDING}`, `*${OUTPUT_ENDING}`];

/** For each shell, how it spells the scene's path, and its line around a command. */
const FORMS: Record<ShellName, { path: string; line: (command: string) => string }> = {
  cmd: {
    path: '"%f"',
    line: (command) =>
      `del /s /q ${OUTPUTS} >nul 2>&1 & for /r %f in (${SCENES}) do ${command} <"%f" >"%~dpnf.out"`,
  },
  powershell: {
    path: '$_.FullName',
    line: (command) =>
      [
        // With either encoding set to UTF-8, version 5.1 sends a byte-order mark before the scene.
        '$OutputEncoding = [Text.UTF8Encoding]::new()',
        'if ([Console]::InputEncoding.GetPreamble()) { [Console]::InputEncoding = $OutputEncoding }',
        `Get-ChildItem -Recurse -Filter ${OUTPUTS} | Remove-Item`,
        `Get-ChildItem -Recurse -Filter ${SCENES} | ForEach-Object { $_.Name`,
        `Get-Content -LiteralPath $_.FullName | & ${command.replace(/^&\s*/, '')} | Out-File -LiteralPath ($_.FullName -replace 'in$', 'out') }`,
      ].join('; '),
  },
  unix: {
    path: '"$f"',
    line: (command) =>
      `find . -name '${OUTPUTS}' -delete; find . -name '${SCENES}' | while read -r f; do echo "$f"; ${command} <"$f" >"\${f%.in}.out"; done`,
  },
};

/** `{}` in the command stands for the scene's path, for a program that opens the file itself. */
export function commandLine(shell: ShellName, command: string): string {
  const { path, line } = FORMS[shell];
  return line(command.trim().replace(/(["']?)\{\}\1/g, () => path));
}

/** Windows opens PowerShell when asked for a terminal. */
export function likelyShell(userAgent: string): ShellName {
  return userAgent.includes('Windows') ? 'powershell' : 'unix';
}
