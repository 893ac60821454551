export { clickOnSecondFinger } from '#ui/kit/input.ts';
