/** A prompt has no line end, so when the input is piped in, the first answer follows on its line. */
import { readAnswerLine, type AnswerLine } from './answer-line.ts';

const PROMPT_END = /[:?>!。$]|\.{3,999}|…|\.\s/g;
/** An answer's own labels may hold a few of those marks too. */
const MAX_CUTS = 8;
/** So many labels in a row are prompts, whatever their words, as in "W H: N: Cell 1: Query 1:". */
const SEVERAL = 4;
const MAX_ANSWER_CHARACTERS = 1000;

const ASKS =
  /\?|\b(?:enter|please|give|paste|bitte|eingeben|entrez|ingrese|digite)\b|введите|[请請]|入力|입력/i;
/** What says that the values are a report on some cell: "Cell 0:", "first position:". */
const REPORTS =
  /\d\W{0,3}$|=|\b(?:cell|pos|position|first|last|initial|start|state|tick|step|at|read|got|loaded|log|info|warn\w{0,3}|error|e\.g|example|expected|added|parsed|before|after|skip\w{0,4}|exception)\b|细胞|位置|初始/i;
/** As in "Group: 3 2026 B" and "Cells: 200, 10 red". */
const TITLE_END = /^\d+(?: \d+ [A-Z]|, \d+ \p{L}{2,9})$/u;

/** What a line holds after its prompts, if that has this shape. */
export function afterPrompt(text: string, shape: string): AnswerLine | undefined {
  const cuts = Array.from(text.matchAll(PROMPT_END), (mark) => mark.index + mark[0].length);
  const tried = [...cuts.slice(-MAX_CUTS), ...cutsAfterWords(text)];
  for (const cut of tried.sort((a, b) => a - b)) {
    const [prompt, rest] = [text.slice(0, cut), text.slice(cut).trim()];
    const line = readAnswerLine(rest);
    if (line?.shape !== shape) continue;
    const isOneOfSeveral = prompt.split(/[:>]\s/, SEVERAL + 1).length >= SEVERAL;
    const endsAsPrompt = cuts.includes(cut) && !TITLE_END.test(rest);
    if (ASKS.test(prompt) || (endsAsPrompt && (isOneOfSeveral || !REPORTS.test(prompt))))
      return line;
  }
  return undefined;
}

/** Where a prompt may end that has no mark to end it. */
function cutsAfterWords(text: string): number[] {
  if (text.length > MAX_ANSWER_CHARACTERS) return [];
  const ends = Array.from(text.matchAll(/[\p{L})\]](?=\s*[-\d([{])/gu), ({ index }) => index + 1);
  return ends.slice(-MAX_CUTS);
}
