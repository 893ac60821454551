export type { Attachment } from '#ui/shell/view.ts';
