import { DEFAULT_TOLERANCE } from '#shared/cells/answers.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { judgeProgram } from '../judge-program.ts';
import { reportJson, reportText } from '../report.ts';

const USUAL = { exam: createExam(DEFAULT_RULE), tolerance: DEFAULT_TOLERANCE, allowed: [] };

/** Judges a function from a scene's text to its output, or to the fields of a run. */
export async function judge(program, settings = {}) {
  let runs = 0;
  const run = async ({ input }) => {
    runs++;
    const blank = { output: Buffer.alloc(0), errorText: '', seconds: 0 };
    try {
      const result = program(input.toString());
      return {
        ...blank,
        ...(typeof result === 'string' ? { output: Buffer.from(result) } : result),
      };
    } catch (error) {
      return {
        ...blank,
        errorText: error.stack,
        failure: { verdict: 'crash', ending: { kind: 'status', status: 1 } },
      };
    }
  };
  const examination = { ...USUAL, measuresSpeed: false, ...settings };
  const judgement = await judgeProgram(run, examination);
  const report = reportJson(judgement);
  return {
    ...report,
    runs,
    faulty: report.topics.filter(({ passed, total }) => passed < total).map(({ id }) => id),
    unnamed: judgement.failures
      .filter(({ mistake }) => !mistake)
      .map(({ topic, exhibit }) => [topic, exhibit.trial.layout.cells.length]),
    failures: judgement.failures,
    text: () => reportText(judgement, examination),
  };
}
