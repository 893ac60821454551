/** Runs the exam on outputs that a program printed earlier, and guesses those that are not there. */
import { message } from '#messages/message.ts';
import type { Answers } from '#shared/cells/answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Scene } from '#shared/cells/scene.ts';
import type { Outputs } from '#shared/cells/test-report.ts';
import { hashBytes } from '#shared/hash.ts';
import { examine, type Findings, type Terms } from '../examine.ts';
import { Examinee, NOT_RUN, type Request } from '../examinee.ts';
import { readReply, type Reading } from '../read-reply.ts';
import { rightAnswersTo } from '../right-answers.ts';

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
  /** Whether the outputs themselves show that a room's answer depends on where it is. */
  dependsOnPlace: boolean;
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
  let beforeGuessing: boolean | undefined;
  const examinee: Examinee = new Examinee((scene, request) =>
    Promise.resolve({ ...NOT_RUN, ...replyTo(scene, request) }),
  );

  function replyTo(scene: Scene, request: Request): Reading {
    const { purpose, queries } = request;
    // Each step of shrinking depends on the one before, and so would take a round of its own.
    if (purpose === 'shrink') return {};
    const file = sceneFile(request.name, scene);
    const output = outputs.get(file.name);
    const reading = output && readReply(output, queries.length);
    asked.push({ ...file, purpose, reading });
    onAsk();
    if (!reading && purpose === 'doubt') beforeGuessing ??= examinee.dependsOnPlace;
    return reading ?? guessed(request);
  }

  function guessed(request: Request): Reading {
    const isDoubtful = assumption === 'doubtful';
    const right = (): Reading => ({ given: rightAnswersTo(request, terms.exam.rule) });
    const likely = (): Reading => ({ given: likelyAnswers(request, !isDoubtful) });
    switch (request.purpose) {
      case 'question':
        return isDoubtful ? {} : right();
      case 'split': {
        const fault = message('output.nothing', request.queries.length);
        return isDoubtful ? { trouble: { verdict: 'bad-output', fault } } : right();
      }
      case 'confirm':
        return examinee.dependsOnPlace && !isDoubtful ? right() : likely();
      case 'illustrate':
      case 'doubt':
        return likely();
      case 'control':
        return assumption === 'cured' ? right() : {};
      case 'crop':
      case 'shrink':
        return {};
    }
  }

  const findings = await examine(examinee, terms);
  return { findings, asked, dependsOnPlace: beforeGuessing ?? examinee.dependsOnPlace };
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
