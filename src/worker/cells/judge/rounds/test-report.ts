/** The page's report on a program's outputs, as messages and data. */
import { zipSync } from 'fflate';
import { message, type Message } from '#messages/message.ts';
import { poseAt } from '#shared/cells/answers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { distance } from '#shared/cells/shapes.ts';
import type { Finding, MarkedCell, Round, TestReport } from '#shared/cells/test-report.ts';
import { OUTPUT_ENDING, SCENE_ENDING, TESTS_FOLDER } from '#shared/test-files.ts';
import {
  compareFailure,
  describeFailure,
  describeObstacle,
  describeTotals,
  tally,
} from '../describe.ts';
import type { Terms } from '../examine.ts';
import { framesOf, type Question } from '../examinee.ts';
import { causeOf, type Exhibit, type Failure } from '../marks.ts';
import { rightAnswersTo } from '../right-answers.ts';
import { sceneOf, type Standing } from './examine-outputs.ts';

const MOST_FAULTS_NOTED = 3;
/** In a larger scene, only the cells that the failure is about are marked. */
const MOST_CELLS_MARKED = 60;

export function testReport(standing: Standing, terms: Terms): TestReport {
  const { topics, failures, unsettled, scenes, awaited } = standing;
  const isFinal = awaited.length === 0;
  const passedOver = scenes.flatMap(({ name, reading }) =>
    reading?.passedOver ? [inOutput(name, reading.passedOver)] : [],
  );
  return {
    rule: terms.exam.rule,
    topics: topics.map((topic) => {
      const title = `topic.${topic.id}` as const;
      if (unsettled.includes(topic.id)) return { title };
      return { title, tally: tally(topic.tests), obstacle: describeObstacle(topic) };
    }),
    findings: failures.map((failure) => findingOf(failure, standing, terms)),
    notes: [
      ...(isFinal ? totalsOf(standing, terms) : otherFaults(standing)),
      ...passedOver.slice(0, 1),
    ],
    used: scenes.filter(({ reading }) => reading).map(({ name }) => name),
    nextRound: isFinal ? undefined : roundOf(standing),
  };
}

function totalsOf(standing: Standing, terms: Terms): Message[] {
  const blamesIndex = standing.scenes.some(
    ({ purpose, reading }) => purpose === 'doubt' && !reading,
  );
  return [describeTotals(standing, terms), ...(blamesIndex ? [message('tester.blamesIndex')] : [])];
}

/** The outputs that lack answers, but whose failures are not yet sure. */
function otherFaults({ scenes, failures }: Standing): Message[] {
  const shown = failures.map((failure) => sceneOf(failure).name);
  const faults = scenes.flatMap(({ name, reading }) =>
    reading?.trouble && !shown.includes(name) ? [inOutput(name, reading.trouble.fault)] : [],
  );
  return faults.slice(0, MOST_FAULTS_NOTED);
}

function inOutput(name: string, remark: Message): Message {
  return message('common.in', name + OUTPUT_ENDING, remark);
}

const REASONS = {
  question: 'tester.reason.adapt',
  split: 'tester.reason.split',
  illustrate: 'tester.reason.index',
  confirm: 'tester.reason.index',
  doubt: 'tester.reason.index',
  control: 'tester.reason.index',
  crop: 'tester.reason.index',
  shrink: 'tester.reason.index',
} as const;

function roundOf({ scenes, awaited }: Standing): Round {
  const files = scenes.map(({ name, bytes }) => [name + SCENE_ENDING, bytes] as const);
  const reasons = new Set(awaited.map(({ purpose }) => REASONS[purpose]));
  return {
    zip: zipSync({ [TESTS_FOLDER]: Object.fromEntries(files) }),
    names: scenes.map(({ name }) => name),
    awaited: awaited.map(({ name }) => name),
    reasons: [...reasons].map((code) => message(code)),
  };
}

function findingOf(failure: Failure, { scenes }: Standing, terms: Terms): Finding {
  const { topic, mistake, exhibit } = failure;
  const { does, advice } = describeFailure(failure);
  const { name, hash, bytes } = sceneOf(failure);
  const compared = compareFailure(failure, terms);
  const query = exhibit.trial.queries[compared?.row ?? 0];
  const finding = {
    topic: `topic.${topic ?? 'output'}` as const,
    does,
    advice,
    scene: { name: `${causeOf(failure)}-${hash}.txt`, bytes },
    query,
    cells: cellsOf(exhibit, query, terms.exam.rule),
    remarks: [],
  };
  if (!compared) {
    if (mistake) return finding;
    const tryIt = message('tester.noAnswers', name + SCENE_ENDING);
    return { ...finding, does: inOutput(name, does), advice: [...advice, tryIt] };
  }

  const { row, given, expected, explanation, isAboutSight } = compared;
  const { radius } = exhibit.trial.layout.cells[query.id];
  const poses = { given: poseAt(given, row), expected: poseAt(expected, row) };
  const wasRun = scenes.some((scene) => scene.name === name && scene.reading);
  const seesOldColours =
    isAboutSight && finding.cells.slice(1).some(({ colour, seenAs }) => colour !== seenAs);
  const remarks = [
    ...compared.remarks,
    ...(explanation
      ? [message('common.sentences', [explanation.heading, ...explanation.reasons])]
      : []),
    ...(seesOldColours ? [message('tester.oldColours')] : []),
    ...(wasRun ? [] : [message('tester.cutOut')]),
  ];
  return { ...finding, answer: { line: row + 1, query, radius, ...poses }, isAboutSight, remarks };
}

/** The cell that is asked about comes first. */
function cellsOf({ trial, ids = [] }: Exhibit, { id, tick }: Question, rule: Rule): MarkedCell[] {
  const { cells } = trial.layout;
  const marked = [...new Set([id, ...(cells.length <= MOST_CELLS_MARKED ? cells.keys() : ids)])];
  const [before, after] = [Math.max(tick - 1, 0), tick].map((at) =>
    rightAnswersTo({ ...trial, queries: marked.map((each) => ({ id: each, tick: at })) }, rule),
  );
  const given = framesOf(trial).get(tick);
  return marked.map((each, row) => {
    const cell = { ...cells[each], ...poseAt(after, row), id: each };
    const isCulprit = ids.includes(each);
    const pose = isCulprit ? given?.at(each) : undefined;
    const misplaced = pose && distance(pose, cell) > cell.radius / 2 ? pose : undefined;
    return { ...cell, seenAs: poseAt(before, row).colour, isCulprit, misplaced };
  });
}
