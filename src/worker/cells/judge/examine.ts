/**
 * The judge's exam. It sees a program as a function from a scene to a reply, so the same replies give
 * the same findings. Each stage asks small questions whose answers depend on nothing else that the
 * program may get wrong, so any number of mistakes are found in one go.
 *
 * 1. `clock.ts` learns how the program prints, and at which times it answers from which ticks.
 * 2. `rooms/` asks about movement, sight and the colour rule, with a few cells for each question.
 * 3. `crowds/` tests the program's index, on hundreds of cells.
 */
import { message, type Message } from '#messages/message.ts';
import type { Tolerance } from '#shared/cells/answers.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { examineOutput, examineTime } from './clock.ts';
import { createCrowds, type Crowd } from './crowds/crowds.ts';
import { examineCrowds } from './crowds/examine-crowds.ts';
import type { Examinee, Verdict } from './examinee.ts';
import { COLOURS } from './layout.ts';
import { Marks, type ExamState, type Failure } from './marks.ts';
import { MISTAKES } from './mistakes.ts';
import { countRooms, type CountRoom } from './rooms/counts.ts';
import { RoomExamination } from './rooms/examine-rooms.ts';
import { moveRooms } from './rooms/moves.ts';
import type { Room } from './rooms/room.ts';
import { sightRooms } from './rooms/sights.ts';
import { TOPICS, testsOf, topicOf, type TestName, type Topic } from './topics.ts';

/** The questions, which are the same for every program. */
export interface Exam {
  seed: number;
  rule: Rule;
  moves: Room[];
  counts: CountRoom[];
  /** These take a second to make, so they are made when first needed. */
  crowds?: Crowd[];
  /** Without those that cannot be asked under this rule, such as when rule 2 never fires. */
  tests: TestName[];
}

/** What a program is judged by. */
export interface Terms {
  exam: Exam;
  tolerance: Tolerance;
  /** These mistakes cost no marks. */
  allowed: MistakeId[];
  /** A sentence, if the answers to a teacher's tests are not those of the exam's rule. */
  disagreement?: Message;
}

export interface NamedVerdict {
  name: string;
  verdict: Verdict;
}

export interface Findings {
  /** An `obstacle` says why some of a topic's tests were not run. */
  topics: { id: Topic | 'speed'; tests: NamedVerdict[]; obstacle?: Message }[];
  /** If there are any, they give the score in place of the topics. */
  teacherTests?: NamedVerdict[];
  /** In the order in which to fix them. */
  failures: Failure[];
  /** The allowed mistakes that the program makes. */
  allowed: MistakeId[];
}

export const DEFAULT_SEED = 0;

/** Every seed gives the same tests, with other scenes. Refuses a rule that cannot be tested. */
export function createExam(rule: Rule, seed = DEFAULT_SEED): Exam {
  const random = Random.fromSeed(seed);
  const [moves, counts] = [moveRooms(random), countRooms(rule, random)];
  const asked = new Set(
    [...counts, ...sightRooms(counts, COLOURS, rule, random)].map(({ test }) => test),
  );
  const needsColourChange = [...testsOf('sight'), ...testsOf('rule'), 'large-neighbour'];
  const tests = TOPICS.flatMap(testsOf).filter(
    (test) => asked.has(test) || !needsColourChange.includes(test),
  );
  return { seed, rule, moves, counts, tests };
}

export async function examine(examinee: Examinee, terms: Terms): Promise<Findings> {
  const { exam, tolerance, allowed } = terms;
  const random = Random.fromSeed(exam.seed, 1);
  const marks = new Marks(examinee, allowed);
  const state = { examinee, marks, seed: exam.seed, random, rule: exam.rule, tolerance };
  const obstacle = (await examineOutput(state)) ?? (await examineTime(state));
  if (!obstacle) await examineRules(state, exam);

  const isAnswered = [...marks.failures.values()].every(({ exhibit }) => exhibit.trial.reply.given);
  const cause =
    obstacle ?? message(isAnswered ? 'obstacle.earlierMistake' : 'obstacle.earlierScenes');
  const topics = TOPICS.map((id) => {
    const names = exam.tests.filter((test) => topicOf(test) === id);
    const tests = names.map((name) => ({ name, verdict: marks.verdicts.get(name) ?? 'not-run' }));
    const isWhole = tests.every(({ verdict }) => verdict !== 'not-run');
    return { id, tests, obstacle: isWhole ? undefined : cause };
  });
  const found = allowed.filter((id) => marks.failures.has(id));
  return { topics, failures: failuresToShow(marks), allowed: found };
}

/** Movement, sight and the colour rule are asked in rooms, and then the index in crowds. */
async function examineRules(state: ExamState, exam: Exam): Promise<void> {
  const { rule, random } = state;
  const rooms = new RoomExamination(state);
  const { outcomes } = rooms;
  await rooms.ask([...exam.moves, ...exam.counts]);
  const sound = exam.counts.filter((room) => outcomes.isSound(room));
  await rooms.ask(sightRooms(sound, outcomes.straightColours(), rule, random));
  await rooms.enterMarks();
  exam.crowds ??= createCrowds(rule, Random.fromSeed(exam.seed, 2));
  await examineCrowds(state, exam.crowds, outcomes);
  await rooms.enterIndexMarks();
}

/** By topic, and within a topic the named mistakes first. */
function failuresToShow(marks: Marks): Failure[] {
  // A wrong answer in the index's tests adds nothing once the index is known to lose cells.
  const losesCells = marks
    .faultsIn('index')
    .some(({ mistake }) => mistake && mistake === marks.indexFault());
  const isRedundant = ({ topic, mistake, exhibit }: Failure): boolean =>
    losesCells && topic === 'index' && !mistake && exhibit.trial.reply.given !== undefined;
  const order = [...MISTAKES.map(({ id }) => id), undefined];
  return TOPICS.flatMap((topic) =>
    marks.faultsIn(topic).sort((a, b) => order.indexOf(a.mistake) - order.indexOf(b.mistake)),
  ).filter((failure) => !isRedundant(failure));
}
