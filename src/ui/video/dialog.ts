import type { RunStatus } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { button, element, openDialog, setEnabled, setText } from '#ui/kit/index.ts';
import { describeError } from '#ui/shell/errors.ts';
import type { Shell } from '#ui/shell/view.ts';
import { clipForm, type ClipForm } from './clip-form.ts';
import { clipFault, offeredStretches, secondsOf, type Clip } from './clip.ts';
import { describeSize, inMegabytes } from './estimate-size.ts';
import { GIF, availableFormats, type Format } from './formats.ts';
import { recordClip, type Recorded } from './record-clip.ts';
import type { VideoSubject } from './subject.ts';
// As a file of its own, a style sheet that once failed to load would not be asked for again.
import styles from './video.css?inline';

export interface VideoDialogOptions<T extends WorldTypes> {
  shell: Shell<T>;
  subject: VideoSubject<T>;
  status: RunStatus;
  /** Closes the dialog. */
  signal: AbortSignal;
}

const GIF_ONLY = 'This browser offers the page no encoder for MP4 or WebM, so it records GIF only.';

/** Resolves once the dialog has closed, which cancels any recording. */
export async function showVideoDialog<T extends WorldTypes>(
  options: VideoDialogOptions<T>,
): Promise<void> {
  const formats = await availableFormats();
  if (options.signal.aborted) return;
  options.shell.clearAlert();
  const recorder = new RecorderForm(options, formats);
  await new Promise<void>((onClose) => {
    const dialog = openDialog({ title: 'Video', onClose }, recorder.element);
    // A stray click beside the dialog would close it, and throw away minutes of recording.
    const holdOpen = (event: Event): void => {
      if (recorder.isRecording && event.target === dialog) event.stopPropagation();
    };
    dialog.addEventListener('pointerdown', holdOpen, { capture: true });
    options.signal.addEventListener('abort', () => dialog.close());
  });
  recorder.dispose();
}

/** The clip's fields, Record, and what comes of pressing it. */
class RecorderForm<T extends WorldTypes> {
  readonly element: HTMLElement;
  readonly #options: VideoDialogOptions<T>;
  readonly #fields: ClipForm;
  readonly #summary = element('p', { class: 'muted video-summary' });
  readonly #estimate = element('p', {
    class: 'muted video-summary',
    role: 'status',
    // It changes many times a second while it is being worked out.
    'aria-live': 'off',
    'aria-label': 'File size',
  });
  readonly #outcome = element('p', { 'aria-live': 'polite' });
  readonly #progressText = element('p', { class: 'muted' });
  readonly #progressBar = element('progress', { 'aria-label': 'Recording' });
  readonly #progress = element('div', { hidden: true }, this.#progressText, this.#progressBar);
  readonly #cancel = button({ label: 'Cancel', onClick: () => this.#stop() });
  readonly #record = button({
    label: 'Record',
    icon: 'video',
    look: 'primary',
    onClick: () => this.#start(),
  });
  #recording: AbortController | undefined;
  #estimating = new AbortController();
  #alerted = '';

  constructor(options: VideoDialogOptions<T>, formats: readonly Format[]) {
    const { subject, status } = options;
    this.#options = options;
    this.#fields = clipForm({
      stretchesFor: (format) => offeredStretches(status, subject, format),
      shape: subject.shape,
      formats,
      onChange: () => this.#review(),
    });
    this.#fields.element.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && event.target instanceof HTMLInputElement) this.#record.click();
    });
    this.#cancel.hidden = true;
    this.element = element(
      'div',
      { class: 'stack video-form' },
      element('style', {}, styles),
      this.#fields.element,
      formats[0] === GIF && element('p', { class: 'muted' }, GIF_ONLY),
      element('div', {}, this.#summary, this.#estimate),
      element(
        'div',
        { class: 'video-foot' },
        this.#progress,
        this.#outcome,
        this.#cancel,
        this.#record,
      ),
    );
    this.#review();
  }

  get isRecording(): boolean {
    return this.#recording !== undefined;
  }

  dispose(): void {
    this.#estimating.abort();
    this.#recording?.abort();
    this.#options.shell.withdrawAlert(this.#alerted);
  }

  #stop(): void {
    this.#recording?.abort();
    this.#setRecording(undefined);
    this.#review();
    setText(this.#outcome, 'Cancelled. Nothing was saved.');
  }

  /** Says what the fields would give, in place of what came of them as they were. */
  #review(): void {
    const { subject, status } = this.#options;
    const clip = this.#fields.read();
    setText(this.#summary, clip.toTick > clip.fromTick ? describeClip(clip, subject, status) : '');
    void this.#showEstimate(clip);
    this.#clearOutcome();
  }

  #clearOutcome(): void {
    setText(this.#outcome, '');
    this.#options.shell.withdrawAlert(this.#alerted);
  }

  async #showEstimate(clip: Clip): Promise<void> {
    const { shell, subject, status } = this.#options;
    this.#estimating.abort();
    const { signal } = (this.#estimating = new AbortController());
    setText(this.#estimate, '');
    if (clipFault(clip, status.firstTick, subject.ticksPerSecond)) return;
    try {
      for await (const text of describeSize(shell.simulation, subject, clip, signal)) {
        if (!signal.aborted) setText(this.#estimate, text);
      }
    } catch {
      // Record meets the same fault, and reports it.
      if (!signal.aborted) setText(this.#estimate, '');
    }
  }

  #alert(message: string): void {
    this.#alerted = message;
    this.#options.shell.alert(message);
  }

  #start(): void {
    const { subject, status } = this.#options;
    const clip = this.#fields.read();
    const fault = clipFault(clip, status.firstTick, subject.ticksPerSecond);
    this.#clearOutcome();
    if (fault) this.#alert(fault);
    else void this.#run(clip);
  }

  async #run(clip: Clip): Promise<void> {
    const { shell, subject } = this.#options;
    const recording = new AbortController();
    const { signal } = recording;
    const onProgress = (label: string, fraction: number): void => {
      if (signal.aborted) return;
      setText(this.#progressText, label);
      this.#progressBar.value = fraction;
    };
    this.#setRecording(recording);
    onProgress('Starting', 0);
    try {
      const recorded = await recordClip(shell.simulation, subject, clip, { signal, onProgress });
      if (signal.aborted) return;
      shell.download(shell.fileName(clip.format.extension), recorded.file);
      setText(this.#outcome, describeRecorded(clip, recorded));
    } catch (error) {
      if (signal.aborted) return;
      this.#alert(describeError(error));
    }
    this.#setRecording(undefined);
  }

  /** Cancel appears beside Record, not in its place, so that a double click does not press both. */
  #setRecording(recording: AbortController | undefined): void {
    this.#recording = recording;
    // An estimate that is under way would slow the recording, and take a second twin's memory.
    this.#estimating.abort();
    setText(this.#estimate, '');
    this.#record.focus();
    setEnabled(this.#record, !recording);
    this.#fields.element.disabled = recording !== undefined;
    this.#progress.hidden = this.#cancel.hidden = !recording;
  }
}

function describeClip<T extends WorldTypes>(
  clip: Clip,
  { ticksPerSecond, proviso, isPlayedByHand }: VideoSubject<T>,
  { activity, lastTick }: RunStatus,
): string {
  const isUnsteered = isPlayedByHand && activity !== 'over' && clip.toTick > lastTick;
  const length = inSeconds(secondsOf(clip, ticksPerSecond));
  const summary = `About ${length} of what is in view${proviso ? `, ${proviso}` : ''}.`;
  if (!isUnsteered) return summary;
  return `${summary} Nobody steers after tick ${lastTick}: play first, or switch Autopilot on.`;
}

function describeRecorded({ fromTick }: Clip, { file, seconds, lastTick }: Recorded): string {
  return `Recorded ticks ${fromTick} to ${lastTick}: ${inSeconds(seconds)}, ${inMegabytes(file.size)}.`;
}

function inSeconds(seconds: number): string {
  const digits = seconds < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 };
  return seconds.toLocaleString('en', {
    style: 'unit',
    unit: 'second',
    unitDisplay: 'long',
    ...digits,
  });
}
