/** Cell Life itself: edits, rules, explanations, patterns and the gallery. */
export const cells = {};
