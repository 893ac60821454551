export * from '../questions.ts';
