/** Comparing answers with the right ones, in the command and on the page. */
export const compare = {
  'compare.toleranceAdvice': 'Expected a percentage such as 5%, or a distance such as 1e-6.',
};
