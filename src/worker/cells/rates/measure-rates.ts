export * from '../measure-rates.ts';
