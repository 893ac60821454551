/**
 * An examination, top to bottom. Each stage asks small questions whose answers depend on nothing
 * else that the program may get wrong, so any number of mistakes are found in one go.
 */
import type { Answers } from '#shared/cells/answers.ts';
import { STEP, type Rule, type Scene } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { Random } from '#shared/random.ts';
import { answerQueries } from '../answer-queries.ts';
import { CellEngine } from '../engine/engine.ts';
import { MISTAKES } from './catalogue.ts';
import { SHORT_TICKS, examineOutput, examineTime } from './clock.ts';
import { createCrowds, type Crowd } from './crowds/crowds.ts';
import { examineCrowds } from './crowds/examine-crowds.ts';
import { Examinee, timeInTick, type Program, type Trial, type Verdict } from './examinee.ts';
import { COLOURS, toScene } from './layout.ts';
import { Marks, type Finding } from './marks.ts';
import { countRooms, type CountRoom } from './rooms/counts.ts';
import { RoomExamination } from './rooms/examine-rooms.ts';
import { moveRooms } from './rooms/moves.ts';
import { Outcomes, predict } from './rooms/outcomes.ts';
import type { Room } from './rooms/room.ts';
import { sightRooms } from './rooms/sights.ts';
import { TOPICS, testsOf, topicOf, type TestName, type Topic } from './topics.ts';

/** The questions, which are the same for every program. */
export interface Exam {
  seed: number;
  rule: Rule;
  moves: Room[];
  counts: CountRoom[];
  /** These take a second to make, so they are made when they are first needed. */
  crowds?: Crowd[];
  /** All but those that the rule leaves nothing to ask in. */
  tests: TestName[];
}

interface TopicResult {
  id: Topic;
  tests: { name: TestName; verdict: Verdict }[];
  /** Why some of them were not run. */
  obstacle?: string;
}

export interface Examined {
  topics: TopicResult[];
  /** In the order in which to mend them. */
  findings: Finding[];
  /** The ids of the allowed mistakes that the program makes. */
  allowed: string[];
  examinee: Examinee;
}

export const DEFAULT_SEED = 0;

/** Every seed gives the same tests, with other scenes. Refuses a rule that cannot be tested. */
export function createExam(rule: Rule, seed = DEFAULT_SEED): Exam {
  const random = Random.fromSeed(seed);
  const [moves, counts] = [moveRooms(random), countRooms(rule, random)];
  const asked = new Set(
    [...counts, ...sightRooms(counts, COLOURS, rule, random)].map(({ test }) => test),
  );
  const needsChange = [...testsOf('sight'), ...testsOf('rule'), 'large-neighbour'];
  const tests = TOPICS.flatMap(testsOf).filter(
    (test) => asked.has(test) || !needsChange.includes(test),
  );
  return { seed, rule, moves, counts, tests };
}

export async function examine(
  program: Program,
  exam: Exam,
  { tolerance, allowed }: { tolerance: Tolerance; allowed: readonly string[] },
): Promise<Examined> {
  const { rule } = exam;
  const random = Random.fromSeed(exam.seed, 1);
  const [examinee, marks] = [new Examinee(program), new Marks(allowed)];
  const obstacle =
    (await examineOutput(examinee, marks, tolerance, random)) ??
    (await examineTime(examinee, marks, random));
  if (obstacle === undefined) {
    const within = 'absolute' in tolerance ? tolerance.absolute : Infinity;
    const outcomes = new Outcomes(rule, examinee.printError(), within);
    const rooms = new RoomExamination(examinee, outcomes, random);
    const inReach = (room: Room): Room =>
      examinee.times.has(room.ticks) || room.ticks < SHORT_TICKS
        ? room
        : { ...room, ticks: SHORT_TICKS - 1 };
    await rooms.ask([...exam.moves.map(inReach), ...exam.counts]);
    const sound = exam.counts.filter((room) => outcomes.isSound(room));
    await rooms.ask(sightRooms(sound, straightColours(outcomes, rule), rule, random));
    await rooms.enterIn(marks);
    exam.crowds ??= createCrowds(rule, Random.fromSeed(exam.seed, 2));
    await examineCrowds(exam.crowds, outcomes, { examinee, marks, rule });
    await rooms.enterDisplaced(marks);
  }

  const isAnswered = marks.findings.every(({ exhibit }) => exhibit.trial.reply.given);
  const cause = isAnswered
    ? 'it takes a tick, a move or a change of colour that the program gets wrong'
    : 'it did not answer earlier scenes';
  const topics = TOPICS.map((id): TopicResult => {
    const names = exam.tests.filter((test) => topicOf(test) === id);
    const tests = names.map((name) => ({ name, verdict: marks.verdicts.get(name) ?? 'not-run' }));
    const isWhole = tests.every(({ verdict }) => verdict !== 'not-run');
    return { id, tests, obstacle: isWhole ? undefined : (obstacle ?? cause) };
  });
  const faults = marks.faultsIn(...TOPICS);
  // A wrong answer in the index's tests adds nothing once the index is known to lose cells.
  const losesCells = faults.some(({ mistake }) => mistake && mistake === marks.indexFault());
  const isNews = ({ test, mistake, exhibit }: Finding): boolean =>
    !!mistake || !exhibit.trial.reply.given || topicOf(test) !== 'index' || !losesCells;
  const place = ({ test, mistake }: Finding): number =>
    100 * TOPICS.indexOf(topicOf(test)) + (mistake ? MISTAKES.indexOf(mistake) : 99);
  return {
    topics,
    findings: faults.filter(isNews).sort((a, b) => place(a) - place(b)),
    allowed: allowed.filter((id) => marks.findings.some(({ mistake }) => mistake?.id === id)),
    examinee,
  };
}

/** The colours whose cells go about a step the right way, alone and among the cells that they watch. */
function straightColours(outcomes: Outcomes, rule: Rule): number[] {
  const strays = outcomes.entries().filter(([room, [{ x, y, colour }]]) => {
    const isFree = room.shows === 'colour' || (room.test === 'free' && room.cells.length === 1);
    if (!isFree || room.ticks > 1 || colour !== room.colour) return false;
    const [right] = predict(room, rule);
    return Math.abs(x - right.x) + Math.abs(y - right.y) > STEP / 5;
  });
  return COLOURS.filter((colour) => !strays.some(([room]) => room.colour === colour));
}

export function rightAnswers(scene: Scene, rule: Rule): Answers {
  const engine = new CellEngine({ ...scene, rule });
  const answers = answerQueries(engine, scene.queries);
  engine.dispose();
  return answers;
}

/** From the ticks that the queries are meant for, whatever times this program needed for them. */
export function rightAnswersTo({ layout, queries }: Trial, rule: Rule): Answers {
  const meant = queries.map(({ tick, id }) => ({ seconds: timeInTick(tick), id }));
  return rightAnswers(toScene(layout, meant), rule);
}
