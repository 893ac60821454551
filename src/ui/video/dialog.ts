/** The Video dialog: a form that describes a clip, and Record. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import type { Size } from '#shared/geometry/points.ts';
import { InputError } from '#shared/input-error.ts';
import type { RunStatus, WorldTypes } from '#shared/protocol.ts';
import { reasonOf } from '#ui/kit/browser.ts';
import { button, openDialog, segmented, setEnabled } from '#ui/kit/controls.ts';
import { element, note, setText } from '#ui/kit/dom.ts';
import { numberField, selectField } from '#ui/kit/fields.ts';
import { Job, type JobContext } from '#ui/kit/job.ts';
import type { Shell } from '#ui/shell/view.ts';
import {
  clipFault,
  offeredRanges,
  secondsOf,
  sizeWithin,
  type Clip,
  type Format,
  type OfferedRanges,
} from './clip.ts';
import { GIF, availableFormats, estimateSize, recordClip, type Recording } from './recorder.ts';
import type { VideoSubject } from './subject.ts';
// As a file of its own, a style sheet that once failed to load would not be asked for again.
import styles from './video.css?inline';

const SIZES = [
  { name: 'video.small', longPx: 640, shortPx: 480 },
  { name: 'video.medium', longPx: 1280, shortPx: 720 },
  { name: 'video.large', longPx: 1920, shortPx: 1080 },
] as const;

const PACES = [0.25, 0.5, 1, 2, 4, 16];

/** Resolves once the dialog has closed, which cancels any recording. Aborting `signal` closes it. */
export async function showVideoDialog(
  shell: Shell<WorldTypes>,
  subject: VideoSubject,
  status: RunStatus,
  signal: AbortSignal,
): Promise<void> {
  const formats = await availableFormats();
  if (signal.aborted) return;

  const form = clipForm(formats, subject, status, review);
  const summary = element('p', { class: 'muted video-summary' });
  const estimate = element('p', {
    class: 'muted video-summary',
    role: 'status',
    // It changes many times a second while it is being worked out.
    'aria-live': 'off',
    'aria-label': say('video.fileSize'),
  });
  const estimateJob = new Job();
  const recordJob = new Job({ label: say('video.recording'), onChange: showRecording });
  const progressText = note();
  const progress = element('div', { hidden: true }, progressText, recordJob.bar);
  const outcome = element('p', { 'aria-live': 'polite' });
  // Cancel appears beside Record, not in its place, so that a double click does not press both.
  const cancel = button({ label: say('common.cancel'), onClick: stop });
  const record = button({
    label: say('video.record'),
    icon: 'video',
    look: 'primary',
    onClick: () => void start().catch(showFailure),
  });
  let failure: Message | undefined;

  /** The clip in the form, for a job whose status goes on `line`. */
  function recordingOf(job: JobContext, line: HTMLElement): Recording {
    const onStatus = (latest: Message): void => {
      if (!job.signal.aborted) setText(line, sayMessage(latest));
    };
    return { ...job, simulation: shell.simulation, subject, clip: form.read(), onStatus };
  }

  /** Says what the form would give now, in place of what came of it before. */
  function review(): void {
    const clip = form.read();
    setText(summary, clip.toTick > clip.fromTick ? describeClip(clip, subject, status) : '');
    clearOutcome();
    clearEstimate();
    if (clipFault(clip, status.firstTick, subject.ticksPerSecond)) return;
    // If this fails, so does Record, which reports it.
    estimateJob.run((job) => estimateSize(recordingOf(job, estimate))).catch(clearEstimate);
  }

  async function start(): Promise<void> {
    const clip = form.read();
    const fault = clipFault(clip, status.firstTick, subject.ticksPerSecond);
    clearOutcome();
    if (fault) throw new InputError(fault);
    const recorded = await recordJob.run((job) => recordClip(recordingOf(job, progressText)));
    if (!recorded) return;
    const { file, seconds, lastTick } = recorded;
    shell.download(shell.fileName(clip.format.name.toLowerCase()), file);
    setText(outcome, say('video.recorded', clip.fromTick, lastTick, seconds, file.size));
  }

  function stop(): void {
    recordJob.cancel();
    review();
    setText(outcome, say('video.cancelled'));
  }

  function showRecording(isRecording: boolean): void {
    // An estimate would slow the recording, and hold one more copy of the world in memory.
    clearEstimate();
    record.focus();
    setEnabled(record, !isRecording);
    form.element.disabled = isRecording;
    progress.hidden = cancel.hidden = !isRecording;
  }

  function showFailure(error: unknown): void {
    shell.alert((failure = reasonOf(error)));
  }

  function clearEstimate(): void {
    estimateJob.cancel();
    setText(estimate, '');
  }

  function clearOutcome(): void {
    setText(outcome, '');
    if (failure) shell.withdrawAlert(failure);
  }

  form.element.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement) record.click();
  });
  const content = element(
    'div',
    { class: 'stack video-form' },
    element('style', {}, styles),
    form.element,
    formats[0] === GIF && note(say('video.gifOnly')),
    element('div', {}, summary, estimate),
    element('div', { class: 'video-foot' }, progress, outcome, cancel, record),
  );
  cancel.hidden = true;
  shell.clearAlert();
  review();
  await new Promise<void>((onClose) => {
    const dialog = openDialog({ title: message('video.title'), onClose }, content);
    // A stray click beside the dialog would close it, and throw away minutes of recording.
    const holdOpen = (event: Event): void => {
      if (recordJob.isRunning && event.target === dialog) event.stopPropagation();
    };
    dialog.addEventListener('pointerdown', holdOpen, { capture: true });
    signal.addEventListener('abort', () => dialog.close());
  });
  recordJob.cancel();
  clearEstimate();
  clearOutcome();
}

function describeClip(
  clip: Clip,
  { ticksPerSecond, proviso, isPlayedByHand }: VideoSubject,
  { activity, lastTick }: RunStatus,
): string {
  const length = message('video.length', secondsOf(clip, ticksPerSecond), proviso);
  const isUnsteered = isPlayedByHand && activity !== 'over' && clip.toTick > lastTick;
  return isUnsteered ? say('video.unsteered', length, lastTick) : sayMessage(length);
}

interface Choices extends Pick<Clip, 'format' | 'pace'> {
  size?: Size;
  /** Undefined once a tick has been typed. */
  offer?: keyof OfferedRanges;
}

/** `read` gives what the fields say, unchecked. An empty one gives NaN. */
function clipForm(
  formats: readonly Format[],
  subject: VideoSubject,
  status: RunStatus,
  onChange: () => void,
): { element: HTMLFieldSetElement; read(): Clip } {
  const sizes = SIZES.map((limit) => {
    const value = sizeWithin(limit, subject.shape);
    return { value, label: say(limit.name, value.width, value.height) };
  });
  const [small, medium] = sizes;
  const chosen: Choices = { format: formats[0], pace: 1, offer: 'usual' };
  // A GIF takes far more bytes than a video of the same size.
  const size = (): Size => chosen.size ?? (chosen.format === GIF ? small : medium).value;

  const from = numberField({ label: say('video.from') });
  const to = numberField({ label: say('video.to') });
  const offerField = segmented<keyof OfferedRanges | undefined>({
    label: say('video.range'),
    choices: [
      { label: say('video.fromStart'), value: 'fromStart' },
      { label: say('video.aroundNow'), value: 'usual' },
    ],
    value: chosen.offer,
    onChange: (offer) => choose({ offer }),
  });
  const paceField = selectField({
    label: say('video.speed'),
    choices: PACES.map((value) => ({ value, label: say('video.pace', value) })),
    value: chosen.pace,
    onChange: (pace) => choose({ pace }),
  });
  const formatField = selectField({
    label: say('video.format'),
    choices: formats.map((value) => ({ value, label: value.name })),
    value: chosen.format,
    onChange: (format) => choose({ format }),
  });
  const sizeField = selectField({
    label: say('video.pictureSize'),
    choices: sizes,
    value: size(),
    onChange: (value) => choose({ size: value }),
  });

  /** The size and the ticks follow the format, until the user chooses their own. */
  function showDefaults(): void {
    sizeField.set(size());
    offerField.set(chosen.offer);
    if (!chosen.offer) return;
    const { fromTick, toTick } = offeredRanges(status, subject, chosen.format)[chosen.offer];
    from.reset(fromTick);
    to.reset(toTick);
  }

  function choose(change: Partial<Choices>): void {
    Object.assign(chosen, change);
    showDefaults();
    onChange();
  }

  for (const { control } of [from, to]) {
    control.addEventListener('input', () => choose({ offer: undefined }));
  }
  offerField.element.hidden = formats.every((each) => {
    const { usual, fromStart } = offeredRanges(status, subject, each);
    return usual.fromTick === fromStart.fromTick;
  });
  showDefaults();
  const fields = [from, to, offerField, paceField, formatField, sizeField];
  const rows = fields.map((field) => field.element);
  return {
    element: element('fieldset', { class: 'video-fields' }, ...rows),
    read: () => ({
      fromTick: from.read(),
      toTick: to.read(),
      pace: chosen.pace,
      size: size(),
      format: chosen.format,
    }),
  };
}
