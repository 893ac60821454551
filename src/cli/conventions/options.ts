/** The options that several commands share, and the parsers of their values. */
import { InvalidArgumentError, Option } from 'commander';
import { say } from '#messages/say.ts';
import { parseTolerance, toleranceText, type Tolerance } from '#shared/cells/answers.ts';
import { RULE_MAXIMA, parseRule, ruleText } from '#shared/cells/rule.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { MAX_SEED, MAX_THREADS } from '#shared/limits.ts';
import { checkWritable } from './output.ts';

/** A parser for an option whose value is a whole number. `1e6` counts as one. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(say('option.expectedWhole', min, max));
  };
}

/** The same for a value that may have a fraction. */
export function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(say('option.expectedNumber', min, max));
  };
}

/** NaN for what `Number` would take too freely, such as an empty text or `0x10`. */
export function parseNumber(text: string): number {
  return /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

export function threadsOption(): Option {
  return new Option('--threads <N>', say('option.threads')).argParser(wholeNumber(1, MAX_THREADS));
}

export function seedOption(): Option {
  return new Option('--seed <N>', say('option.seed')).argParser(wholeNumber(0, MAX_SEED));
}

export function ruleOption(): Option {
  return new Option('--rule <RULE>', say('option.rule'))
    .argParser((text) => {
      const rule = parseRule(text);
      if (rule) return rule;
      throw new InvalidArgumentError(say('option.expectedRule', ruleText(RULE_MAXIMA)));
    })
    .default(DEFAULT_RULE, ruleText(DEFAULT_RULE));
}

export function toleranceOption(usual: Tolerance): Option {
  return new Option('--tolerance <AMOUNT>', say('option.tolerance'))
    .argParser((text) => {
      const tolerance = parseTolerance(text);
      if (!tolerance) throw new InvalidArgumentError(say('compare.toleranceAdvice'));
      return tolerance;
    })
    .default(usual, toleranceText(usual));
}

export function jsonOption(help = say('option.json')): Option {
  return new Option('--json', help);
}

/** The path is checked at once, so that a typing mistake does not cost a long run. */
export function outOption(): Option {
  return new Option('--out <FILE>', say('option.out')).argParser((path) => {
    checkWritable(path);
    return path;
  });
}
