/** The script of the worker that judges a program's outputs for the page. */
import { expose } from 'comlink';
import { DEFAULT_TOLERANCE } from '#shared/cells/answers.ts';
import type { JudgeCalls } from '#shared/cells/test-report.ts';
import { asRefusal } from '#shared/result.ts';
import { createExam } from './cells/judge/examine.ts';
import { examineOutputs } from './cells/judge/rounds/examine-outputs.ts';
import { testReport } from './cells/judge/rounds/test-report.ts';

const calls: JudgeCalls = {
  async report(rule, outputs, onProgress) {
    try {
      const terms = { exam: createExam(rule), tolerance: DEFAULT_TOLERANCE, allowed: [] };
      const standing = await examineOutputs(terms, outputs, onProgress);
      return { ok: true, value: testReport(standing, terms) };
    } catch (error) {
      return asRefusal(error);
    }
  },
};
expose(calls);
