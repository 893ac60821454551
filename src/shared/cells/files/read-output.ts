export { formFault, passedOverNote, readAnswers as readOutput } from './read-answers.ts';
