import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { CellReadouts, CellTypes } from '#shared/cells/types.ts';
import type { Frame, Speed } from '#shared/protocol.ts';
import { button } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { readout } from '#ui/kit/fields.ts';
import { readLocation } from '#ui/shell/address.ts';
import { REAL_TIME } from '#ui/shell/playback.ts';
import type { Attachment, KeyBinding, NewWorld, Shell, View, ViewKind } from '#ui/shell/view.ts';
import { VideoExport } from '#ui/video/video-export.ts';
import './cells.css';
import { AnswersPanel } from './answers/answers-panel.ts';
import { Toolbox } from './edit/toolbox.ts';
import { Editor } from './edit/workbench.ts';
import { exportMenu, videoSubject } from './export.ts';
import { openGallery } from './gallery/gallery.ts';
import { linkedWorld, sampleOf, whatToWatch } from './gallery/new-worlds.ts';
import { headingList } from './guide/figures.ts';
import { openGuide } from './guide/guide.ts';
import { Inspector } from './inspector/inspector.ts';
import { enginePanel } from './panels/engine-panel.ts';
import { motionPanel } from './panels/motion-panel.ts';
import { populationPanel } from './panels/population-panel.ts';
import { RENDERER_NAMES } from './render/picture.ts';
import { RulePanel } from './rule/rule-panel.ts';
import { cameraKeys } from './viewport/camera.ts';
import { Viewport, type Panel } from './viewport/viewport.ts';

/** A phone held sideways leaves the world a strip at least this many times as wide as it is high. */
const SIDEWAYS_PHONE_SHAPE = 2.5;

export const view: ViewKind<CellTypes> = {
  name: 'cells',
  fromLink: linkedWorld,
  fromFile: (name, bytes) => ({ setup: { from: 'file', name, bytes }, title: name, play: false }),
  sizeOf: ({ count }) => message('cellView.size', count),
  mount: (shell) => new CellView(shell, readLocation().parameters),
};

/** Cell Life on the page: the viewport that draws the world, the tools that edit it, and the panels. */
class CellView implements View<CellTypes> {
  readonly keys: KeyBinding[];
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #toolbox: Toolbox;
  readonly #answers: AnswersPanel;
  /** From the top of the side panel down. */
  readonly #panels: Panel[];
  readonly #video: VideoExport<CellTypes>;
  readonly #count = readout(say('cellView.cells'));
  /** What the open world was made from, unless it is a session. */
  #newWorld: NewWorld<CellTypes> | undefined;
  #isEdited = false;
  #speed: Speed = REAL_TIME;

  /** `settings` are the address's parameters that say how to watch, rather than what to open. */
  constructor(shell: Shell<CellTypes>, settings: URLSearchParams) {
    const renderer = RENDERER_NAMES.find((name) => name === settings.get('renderer'));
    const viewport = new Viewport(shell, renderer);
    viewport.lens.change({
      index: INDEX_NAMES.find((name) => name === settings.get('index')) ?? 'kd',
    });
    shell.stage.append(viewport.element);
    const editor = new Editor(shell, viewport);
    const inspector = new Inspector(shell, viewport, editor);
    const toolbox = new Toolbox({
      shell,
      viewport,
      editor,
      inspect: (id) => inspector.inspect(id),
    });
    toolbox.choose(settings.get('tool'));

    this.#shell = shell;
    this.#viewport = viewport;
    this.#toolbox = toolbox;
    this.#answers = new AnswersPanel(shell, viewport, inspector);
    this.#video = new VideoExport(shell, () => videoSubject(viewport.camera));
    this.#panels = [
      motionPanel(shell),
      this.#answers,
      inspector,
      populationPanel(shell),
      new RulePanel(shell, editor),
      enginePanel(shell, viewport),
    ];

    const browse = (): void => openGallery(shell, viewport.rule);
    shell.toolbar.append(element('hr'), viewport.zoomButtons);
    shell.panel.append(...this.#panels.map((panel) => panel.element));
    shell.readouts.append(shell.isEmbedded ? headingList() : this.#count.element);
    shell.actions.append(
      button({ label: say('gallery.open'), icon: 'gallery', look: 'quiet', onClick: browse }),
      exportMenu(shell, viewport, this.#video.menuItem),
    );
    this.keys = cameraKeys(viewport.camera, () => toolbox.pointers.dragToFocus());
    if (shell.isEmbedded) return;
    this.keys.push(
      ...toolbox.keys(),
      { keys: ['g'], description: message('gallery.title'), run: browse },
      { keys: ['h'], description: message('guide.open'), run: () => openGuide(viewport.rule) },
      ...inspector.keys(),
    );
  }

  opened(newWorld: NewWorld<CellTypes> | undefined, _: boolean, attachment?: Attachment): void {
    // A sample may ask for a slower speed. Unlike one that the user chose, that ends with the sample.
    const wasSlowed = this.#speed === sampleOf(this.#newWorld?.setup)?.pace;
    const pace = sampleOf(newWorld?.setup)?.pace;
    if (pace || wasSlowed) void this.#shell.simulation.setSpeed(pace ?? REAL_TIME);

    this.#newWorld = newWorld;
    this.#isEdited = false;
    this.#viewport.reset();
    this.#toolbox.choose(newWorld?.tool);
    this.#toolbox.suggest(whatToWatch(newWorld?.setup));
    for (const panel of this.#panels) panel.opened?.(attachment);
  }

  update(frame: Frame<CellTypes>, isNew: boolean, nowMs: number): boolean {
    const isFirst = !this.#viewport.shown;
    const shown = this.#viewport.accept(frame, isNew, nowMs);
    if (isFirst) this.#fitToWorld(frame.readouts);
    if (isNew || isFirst) {
      this.#speed = frame.status.speed;
      this.#count.set(frame.readouts.count);
      this.#video.update(frame);
      for (const panel of this.#panels) panel.update?.(shown);
    }
    if (!this.#isEdited && frame.status.canUndo) {
      // What a sample promises may not hold once it has been edited.
      this.#isEdited = true;
      this.#toolbox.suggest(undefined);
    }
    for (const panel of this.#panels) panel.animate?.(shown);
    return this.#viewport.paint((sketch) => {
      // The marks of a higher panel lie over those of a lower one.
      for (const panel of [...this.#panels].reverse()) panel.draw?.(sketch, shown);
      this.#toolbox.draw(sketch);
    });
  }

  attach(name: string, bytes: Uint8Array): Promise<void> {
    return this.#answers.grade(name, bytes);
  }

  fit(): void {
    this.#viewport.camera.fit();
  }

  freshCanvas(): HTMLCanvasElement {
    return this.#viewport.freshCanvas();
  }

  dispose(): void {
    this.#viewport.dispose();
  }

  #fitToWorld({ typical }: CellReadouts): void {
    this.#toolbox.pen.setSize(typical);
    const { camera } = this.#viewport;
    const canBeCropped = sampleOf(this.#newWorld?.setup)?.canBeCropped;
    // Fitted to an upright phone, a wide world would be a thin band, and sideways a small patch.
    const shape = camera.screen.width / camera.screen.height;
    if (shape < 1 && (this.#newWorld?.isDefault || canBeCropped)) camera.cover();
    else if (shape > SIDEWAYS_PHONE_SHAPE && canBeCropped) camera.cover();
  }
}
