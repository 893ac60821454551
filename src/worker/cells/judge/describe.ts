/** What a report says of the findings, as messages. The command and the page each lay them out. */
import { message, type Message } from '#messages/message.ts';
import { allowedError, isRightAnswer, poseAt, toleranceText } from '#shared/cells/answers.ts';
import { describeExplanation } from '#shared/cells/explanation.ts';
import { roundingNote } from '#shared/cells/rounding.ts';
import { isDefaultRule, ruleText } from '#shared/cells/rule.ts';
import { tickAt, type Rule } from '#shared/cells/scene.ts';
import { CellEngine } from '../engine/engine.ts';
import { swappedRows, type GivenAndExpected } from './diagnose.ts';
import type { Findings, NamedVerdict, Terms } from './examine.ts';
import type { Trial } from './examinee.ts';
import { rounded, toArena } from './layout.ts';
import { causeOf, type Failure } from './marks.ts';
import { isMistakeId } from './mistakes.ts';
import { WIDEST_MATCH } from './plain/program.ts';
import { rightAnswersTo } from './right-answers.ts';

/** A failure's answers beside the right ones. */
interface ComparedAnswers extends GivenAndExpected {
  /** Those among the exhibit's rows. */
  wrongRows: number[];
  /** The row to look at. */
  row: number;
  remarks: Message[];
  /** Whether what its cell sees matters. */
  isAboutSight: boolean;
  /** Why the right answer in that row is right, unless the failure has nothing to do with its cell. */
  explanation?: { heading: Message; reasons: Message[] };
}

export function tally(tests: NamedVerdict[]): { passed: number; total: number } {
  const passed = tests.filter(({ verdict }) => verdict === 'passed');
  return { passed: passed.length, total: tests.length };
}

/** A teacher's tests come first. */
export function testsIn({ topics, teacherTests = [] }: Findings): NamedVerdict[] {
  return [...teacherTests, ...topics.flatMap((topic) => topic.tests)];
}

/** From 0 to 100. Each topic counts equally. */
export function scoreOf({ topics, teacherTests }: Findings): number {
  const parts = teacherTests ? [teacherTests] : topics.map((topic) => topic.tests);
  const shares = parts.map(tally).map(({ passed, total }) => passed / total);
  return (100 * shares.reduce((sum, share) => sum + share)) / shares.length;
}

/** A percentage as people are shown it. Only full marks show as 100. */
export function roundedPercent(percent: number): number {
  return percent < 100 ? Math.min(rounded(percent, 1), 99.9) : 100;
}

export function describeTotals(findings: Findings, { exam, tolerance }: Terms): Message {
  const { passed, total } = tally(testsIn(findings));
  const rule = isDefaultRule(exam.rule) ? undefined : ruleText(exam.rule);
  const totals = [message('report.passed', passed, total, toleranceText(tolerance), rule)];
  if (!findings.teacherTests)
    totals.push(message('report.score', roundedPercent(scoreOf(findings))));
  return message('common.sentences', totals);
}

/** Why some of a topic's tests were not run, if that is so. */
export function describeObstacle({
  tests,
  obstacle,
}: Findings['topics'][number]): Message | undefined {
  const skipped = tests.filter(({ verdict }) => verdict === 'not-run').length;
  return obstacle && message('report.notExamined', skipped, tests.length, obstacle);
}

/** A failure in a word or two. */
export function describeCause(failure: Failure): Message {
  if (failure.test === 'digits') return message('cause.fewDigits');
  const cause = causeOf(failure);
  return isMistakeId(cause) ? message('common.verbatim', cause) : message(`cause.${cause}`);
}

/** What the program does wrong, and then how to fix it and what is particular to this program. */
export function describeFailure(failure: Failure): { does: Message; advice: Message[] } {
  const { test, mistake, details = [], exhibit } = failure;
  const fault = exhibit.trial.reply.trouble?.fault;
  const particulars = details.length > 0 ? [message('common.sentences', details)] : [];
  if (!mistake) {
    const does = fault ?? message(test === 'digits' ? 'failure.wrong' : 'failure.unexplained');
    return { does, advice: particulars };
  }
  const advice = [message(`mistake.${mistake}.fix`), ...particulars, ...(fault ? [fault] : [])];
  return { does: message(`mistake.${mistake}.does`), advice };
}

/** Undefined if the program gave no answers. */
export function compareFailure(failure: Failure, terms: Terms): ComparedAnswers | undefined {
  const { trial, rows } = failure.exhibit;
  const { given } = trial.reply;
  if (!given) return undefined;
  const { rule } = terms.exam;
  const expected = failure.expected ?? rightAnswersTo(trial, rule);
  // A loose tolerance applies to a teacher's tests, but never to the exam's own questions.
  const tolerance = failure.expected
    ? terms.tolerance
    : { absolute: Math.min(allowedError(1, terms.tolerance), WIDEST_MATCH) };
  const answers = { given, expected, tolerance };
  const wrongRows = rows.filter(
    (row) => !isRightAnswer(poseAt(given, row), expected, row, tolerance),
  );
  const row = wrongRows.at(0) ?? rows[0];

  const { queries } = trial;
  const isShifted = rows.some((each) => tickAt(queries[each].seconds) !== queries[each].tick);
  const slip = slipIn(answers, row);
  const remarks = [...(isShifted ? [message('failure.ownTime')] : []), ...(slip ? [slip] : [])];
  const { topic } = failure;
  const isAboutCell = !slip && !terms.disagreement && topic !== 'output' && topic !== 'time';
  const isMove =
    failure.exhibit.isMove ?? (topic === 'movement' || given.colour[row] === expected.colour[row]);
  const explanation = isAboutCell ? explainRow(trial, row, rule, isMove) : undefined;
  return { ...answers, wrongRows, row, remarks, explanation, isAboutSight: isAboutCell && !isMove };
}

/** A remark, if the answer in a row is only rounded, or out of its place. */
function slipIn(answers: GivenAndExpected, row: number): Message | undefined {
  const rounding = roundingNote(answers.given, answers.expected, answers.tolerance);
  if (rounding) return message('common.sentences', [rounding, message('failure.moreDigits')]);
  return swappedRows(answers).includes(row) ? message('failure.swapped') : undefined;
}

function explainRow(
  trial: Trial,
  row: number,
  rule: Rule,
  isMove: boolean,
): ComparedAnswers['explanation'] {
  const { tick, id } = trial.queries[row];
  if (tick === 0) return undefined;
  const engine = new CellEngine({ ...toArena(trial.layout), rule });
  engine.advance(tick);
  const explanation = engine.explain(id);
  engine.dispose();
  if (!explanation) return undefined;
  const story = describeExplanation(explanation, rule);
  const reasons = isMove ? [story.move] : [story.sight, story.rule];
  return { heading: message('failure.byTheRules', id, tick), reasons };
}
