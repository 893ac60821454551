/** The topics of a verdict, in the order in which to fix them, and the tests in each. */

export const TESTS = {
  output: ['answers', 'cells', 'digits', 'many-answers'],
  time: [
    'whole-ticks',
    'between-ticks',
    'end-of-tick',
    'round-times',
    'time-zero',
    'order',
    'same-time',
    'long-wait',
  ],
  movement: [
    'free',
    'far-journey',
    'wall',
    'lone-cell',
    'contact',
    'glancing',
    'graze',
    'abreast',
    'jump',
    'queue',
    'crossing',
    'two-obstacles',
    'turning',
  ],
  sight: ['sides', 'corner-in', 'corner-out', 'touch', 'near-miss', 'itself', 'after-the-move'],
  rule: [
    'own-count',
    'own-share',
    'previous-count',
    'previous-share',
    'large-shares',
    'which-colour',
    'both-rules',
    'one-change',
    'all-at-once',
    'second-tick',
  ],
  index: [
    'large-obstacle',
    'large-neighbour',
    'near-wall',
    'rooms-together',
    'large-cells',
    'mixed-sizes',
    'small-cells',
    'tall-world',
    'wide-world',
    'split-lines',
    'hundreds-in-view',
    'large-crowd',
    'journey',
    'small-world',
    'long-run',
  ],
} as const;

export type Topic = keyof typeof TESTS;
export type TestName = (typeof TESTS)[Topic][number];

export const TOPICS: readonly Topic[] = ['output', 'time', 'movement', 'sight', 'rule', 'index'];

/** A list for each of some tests. */
export type ByTest<Item> = Partial<Record<TestName, Item[]>>;

/** In the order in which they are written. */
export function entriesOf<Item>(lists: ByTest<Item>): [TestName, Item[]][] {
  const isTest = (key: string): key is TestName => Object.hasOwn(lists, key);
  const tests = Object.keys(lists).filter(isTest);
  return tests.map((test) => [test, lists[test] ?? []]);
}

export function testsOf(topic: Topic): readonly TestName[] {
  return TESTS[topic];
}

export function topicOf(test: TestName): Topic {
  const [topic] = TOPICS.filter((each) => testsOf(each).includes(test));
  return topic;
}
