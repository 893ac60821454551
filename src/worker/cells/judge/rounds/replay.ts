/** Runs the exam on outputs that a program printed earlier, and guesses those that are not there. */
import { message } from '#messages/message.ts';
import type { Answers } from '#shared/cells/answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Rule, Scene } from '#shared/cells/scene.ts';
import type { Outputs } from '#shared/cells/test-report.ts';
import { hashBytes } from '#shared/hash.ts';
import { examine, rightAnswersTo, type Findings, type Terms } from '../examine.ts';
import { Examinee, NOT_RUN, type Program, type Reply, type Request } from '../examinee.ts';
import { readReply, type Reading } from '../read-reply.ts';

export interface SceneFile {
  /** Without the ending. */
  name: string;
  hash: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface AskedScene extends SceneFile {
  purpose: Request['purpose'];
  /** Undefined if its output is missing. */
  reading?: Reading;
}

export interface Replay {
  findings: Findings;
  asked: AskedScene[];
}

/**
 * What a missing output is taken to hold.
 * - `hopeful`: right answers, but for the named mistakes. So the index is to blame for all else.
 * - `cured`: the same, and a control shows that the index is to blame.
 * - `doubtful`: whatever went wrong goes wrong again, and a new question gets no reply.
 */
export type Assumption = 'hopeful' | 'cured' | 'doubtful';

export function sceneFile(name: string, scene: Scene): SceneFile {
  const bytes = new TextEncoder().encode(writeScene(scene));
  const hash = hashBytes(bytes).toString(16).padStart(8, '0');
  return { name: `${name}-${hash}`, hash, bytes };
}

export async function replay(
  terms: Terms,
  outputs: Outputs,
  assumption: Assumption,
  onAsk: () => void,
): Promise<Replay> {
  const asked: AskedScene[] = [];
  const program: Program = (scene, request) => {
    const { purpose, queries } = request;
    // Each step of shrinking depends on the one before, and so would take a round of its own.
    if (purpose === 'shrink') return Promise.resolve(NOT_RUN);
    const file = sceneFile(request.name, scene);
    const output = outputs.get(file.name);
    const reading = output && readReply(output, queries.length);
    asked.push({ ...file, purpose, reading });
    onAsk();
    return Promise.resolve({
      ...NOT_RUN,
      ...(reading ?? guessed(request, assumption, terms.exam.rule)),
    });
  };
  return { findings: await examine(new Examinee(program), terms), asked };
}

function guessed(request: Request, assumption: Assumption, rule: Rule): Partial<Reply> {
  const isDoubtful = assumption === 'doubtful';
  const right = (): Partial<Reply> => ({ given: rightAnswersTo(request, rule) });
  switch (request.purpose) {
    case 'question':
      return isDoubtful ? {} : right();
    case 'split': {
      const fault = message('output.nothing', request.queries.length);
      return isDoubtful ? { trouble: { verdict: 'bad-output', fault } } : right();
    }
    case 'confirm':
    case 'doubt':
      return { given: likelyAnswers(request, !isDoubtful) };
    case 'control':
      return assumption === 'cured' ? right() : {};
    case 'crop':
    case 'shrink':
      return {};
  }
}

function likelyAnswers({ queries, guess }: Request, blamesIndex: boolean): Answers | undefined {
  const poses = guess?.(blamesIndex);
  return (
    poses && {
      x: Float64Array.from(queries, ({ id }) => poses[id].x),
      y: Float64Array.from(queries, ({ id }) => poses[id].y),
      colour: Uint8Array.from(queries, ({ id }) => poses[id].colour),
    }
  );
}
