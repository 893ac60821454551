/** The contract between the page and a world's view. */
import type { Label, Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { LinkChoice } from '#shared/link.ts';
import type { Frame, WorldTypes } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import type { ButtonOptions } from '#ui/kit/controls.ts';
import type { WorldPause } from './world-pause.ts';

/** One entry in the page's list of worlds. A view's code is fetched apart from the shell's. */
export interface ListedWorld {
  readonly name: string;
  readonly title: Label;
  /** Whether a file that is not a session is for this world. It needs no view to be fetched. */
  opensFile?(name: string): boolean;
  load(): Promise<{ view: ViewKind<WorldTypes> }>;
  /** Fetches the dialog that previews an image as a world of this kind, and may go on to open it. */
  loadImageDialog?(): Promise<{
    offerImage(image: File, open: (world: NewWorld) => Promise<boolean>): Promise<void>;
  }>;
  /** Fetches the dialog that judges a program by its outputs, and opens worlds that show its mistakes. */
  loadTester?(): Promise<{
    openTester(
      host: Pick<Shell<WorldTypes>, 'open' | 'clearAlert'>,
      files: readonly File[],
    ): Promise<void>;
  }>;
}

export function titleOf(worlds: readonly ListedWorld[], world: string): string {
  const listed = worlds.find(({ name }) => name === world);
  return listed ? say(listed.title) : world;
}

/** What to make a world from. */
export interface NewWorld<T extends WorldTypes = WorldTypes> {
  setup: T['setup'];
  /** A user's own words, or a message if the page makes it up. */
  title: string | Message;
  /** Where in its run it opens, if a link gave it one. */
  tick?: number;
  /** Not obeyed for someone who prefers reduced motion. */
  play: boolean;
  /** A sample opens in real time and with a phone's panel closed, so that its advice holds and shows. */
  isSample?: boolean;
  /** The id of the tool to choose. Otherwise the last one stays. */
  tool?: string;
  /** It is what the page opens on when no world is asked for. */
  isDefault?: boolean;
  /** The setup holds the user's own work, such as tuned numbers, so it is kept like an edited world. */
  isCustom?: boolean;
}

/** A file that is about a world, as answers are about a scene. */
export interface Attachment {
  name: string;
  bytes: Uint8Array;
  /** What the world's view made of the file, in a form of its own. */
  results: unknown;
}

/** What a world's folder under `src/ui/` exports. An `InputError` that it throws becomes an alert. */
export interface ViewKind<T extends WorldTypes> {
  /** The same name as the world's kind in the worker, and the value of `?world=`. */
  readonly name: string;
  /** The name of the transport's main button while paused. "Play" unless given. */
  readonly playLabel?: Message;
  /** The world that a link names, or else the default one. */
  fromLink(parameters: URLSearchParams, content?: Uint8Array<ArrayBuffer>): NewWorld<T>;
  /** The world in a file that its `ListedWorld` opens. */
  fromFile?(name: string, bytes: Uint8Array<ArrayBuffer>): NewWorld<T>;
  /** How large a world is, for Recent work: "12,000 cells", say. */
  sizeOf(readouts: T['readouts']): Message;
  /** The areas join the page once a world of this kind has opened, and leave it with the view. */
  mount(shell: Shell<T>): View<T>;
}

/** The parts of the page that a view may fill. An empty one takes no room. */
export interface Areas {
  /** All the room that the bars and the panel leave: for the canvas, and what floats over it. */
  readonly stage: HTMLElement;
  /** Icon buttons: a rail over the stage's left edge, or a strip under the stage on an upright phone. */
  readonly toolbar: HTMLElement;
  /** Sections: a column right of the stage, or a sheet under it on an upright phone. */
  readonly panel: HTMLElement;
  /** Up to four labelled buttons in the top bar; a phone shows their icons alone. */
  readonly actions: HTMLElement;
  /** One or two read-outs beside Tick. */
  readonly readouts: HTMLElement;
}

/** What the shell gives to a view. The shell itself owns time, history, files and messages. */
export interface Shell<T extends WorldTypes> extends Areas {
  /** Reaches the world that this view shows, and never a world of another kind. */
  readonly simulation: Simulation<T>;
  /** For a task during which the world must wait. */
  readonly pause: WorldPause;
  /** Aborted when the view is disposed: pass it to listeners on `window` and `document`. */
  readonly signal: AbortSignal;
  /** The page is a frame in another. Only the stage and the read-outs show, and nothing is stored. */
  readonly isEmbedded: boolean;

  /**
   * Opens a new world of this kind, showing any progress, warning or refusal, and keeps the edits
   * of the world that it replaces.
   */
  open(world: NewWorld<T>): Promise<boolean>;
  /** The same for bytes that `simulation.save` gave. The world opens paused. */
  load(title: string, session: Uint8Array): Promise<boolean>;
  /** The open world's title, if the page made it up. It stays the same through a reload. */
  titleMessage(): Message | undefined;
  /** The open world's title, made fit for a file's name, with this extension. */
  fileName(extension: string): string;
  /** Shows the file chooser of Open file. */
  chooseFile(): void;
  /**
   * Stores an attachment with the open world in place of any other, or with none removes it. It comes
   * back to `View.opened` with that world. The shell reports a failure.
   */
  keepAttachment(attachment: Attachment | undefined): void;
  download(fileName: string, content: Blob): void;
  /** Downloads the whole page as one file, with the open world in it. */
  exportWebPage(): Promise<void>;
  /** Offers links that come back to `ViewKind.fromLink`, under the world's title. Not in an embed. */
  share?(choices: readonly LinkChoice[]): void;

  /** Reveals the panel if it is hidden, as it is at first on a phone. */
  showPanel(): void;
  /** Shows an error, as text, in the element with role `alert`, until the user's next act succeeds. */
  alert(message: Message): void;
  /** Removes the error on show, once it is no longer true. */
  clearAlert(): void;
  /** Removes only an error with this code and these values. */
  withdrawAlert(message: Message): void;
  /** Shows a passing message, as text, perhaps with a button. */
  notify(message: Message, offer?: ButtonOptions): void;
}

export interface View<T extends WorldTypes> {
  /**
   * Called before the first frame of each world that opens: the place to fit the camera and send
   * the lens. `newWorld` is undefined for a saved session or an autosave, and only an autosave can
   * have an attachment.
   */
  opened?(newWorld: NewWorld<T> | undefined, isFromFile: boolean, attachment?: Attachment): void;
  /**
   * Called for each new frame, on every animation frame while the world runs, and after
   * `requestFrame`. `isNew` is false when the frame is the same as last time. Returns whether it
   * drew the world.
   */
  update(frame: Frame<T>, isNew: boolean, nowMs: number): boolean;
  dispose?(): void;
  /** Listed under `?`. They take precedence over the shell's own keys. */
  readonly keys: readonly KeyBinding[];
  /** What full screen shows under the world, in large type: what its colours mean, or its score. */
  readonly legend?: HTMLElement;
  /** Takes a file of answers about the open world. Resolves once it has been accepted or refused. */
  attach?(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
  /** For a canvas that can be read only in the task that drew it. Otherwise the stage's first is read. */
  freshCanvas?(): HTMLCanvasElement;
  /** Replaces what the Play button and Space do while paused, say to begin a new game after one. */
  play?(): void;
  /** Shows the gallery of samples. */
  browse?(): void;
  /** Shows the whole world again. An embed's bar offers it, as an embed has no toolbar. */
  fit?(): void;
  /** Called when the player can no longer steer: the window lost the focus, or a dialog opened. */
  lookAway?(): void;
}

/** Keys never arrive while a dialog is open, or when the focused control has a use for them. */
export interface KeyBinding {
  /** Values of `KeyboardEvent.key`, letters in lower case, with `Ctrl+` or `Shift+` in front. */
  keys: readonly string[];
  description: Message;
  /** While this is false the key is left to the shell and the browser. */
  when?(): boolean;
  /** Called again and again while the key is held, unless there is a `release`. */
  run(key: string): void;
  /** Called when the key comes up, or the window loses focus. */
  release?(key: string): void;
}
