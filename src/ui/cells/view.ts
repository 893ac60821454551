import { looksLikeAnswers } from '#shared/cells/files/read-answers.ts';
import { readLink } from '#shared/cells/link.ts';
import { sampleWith } from '#shared/cells/patterns/samples.ts';
import { DEFAULT_RULE, INDEX_NAMES, type Rule } from '#shared/cells/scene.ts';
import { distance } from '#shared/cells/shapes.ts';
import type { CellReadouts, CellTypes, WrongAnswer } from '#shared/cells/types.ts';
import { countedInFigures } from '#shared/counted.ts';
import type { Frame } from '#shared/protocol.ts';
import type { Attachment } from '#ui/autosave/attachment.ts';
import { button, element, isOnSlider, readout } from '#ui/kit/index.ts';
import { readLocation } from '#ui/shell/address.ts';
import type { KeyBinding, NewWorld, Shell, View, ViewKind } from '#ui/shell/view.ts';
import { VideoExport } from '#ui/video/video-export.ts';
import { Ghost } from './answers/ghost.ts';
import './cells.css';
import { inspectTool } from './edit/cell-tools.ts';
import { Editor } from './edit/editor.ts';
import { Pen } from './edit/pen.ts';
import type { Tool } from './edit/tool.ts';
import { Toolbox } from './edit/toolbox.ts';
import { exportMenu } from './export-menu.ts';
import { frameGapMs } from './frame-gap.ts';
import { openGallery, openingOf } from './gallery.ts';
import { openGuide } from './guide/guide.ts';
import { headingList, legend } from './guide/legend.ts';
import { whatToWatch } from './guide/what-to-watch.ts';
import { watchLabelLimit } from './label-limit.ts';
import { Lens } from './lens.ts';
import { cameraControls } from './camera-controls.ts';
import { AnswersPanel } from './panels/answers-panel.ts';
import { displayPanel, type DisplayPanel } from './panels/display-panel.ts';
import { Inspector } from './panels/inspector.ts';
import { motionPanel } from './panels/motion-panel.ts';
import { PopulationChart } from './panels/population-chart.ts';
import { RENDERER_NAMES } from './render/look.ts';
import { RulePanel } from './rule/rule-panel.ts';
import { SamplePace } from './sample-pace.ts';
import { videoSubject } from './video-subject.ts';
import { Viewport } from './viewport.ts';

/** The view reaches this many times as far as a wrong answer's ghost, to leave room for its label. */
const GHOST_ROOM = 1.5;

/** A phone held sideways leaves the world a strip at least this many times as wide as it is high. */
const SIDEWAYS_PHONE_SHAPE = 2.5;

export const view: ViewKind<CellTypes> = {
  name: 'cells',
  title: 'Cell Life',
  fromLink(parameters, content) {
    const { title, setup } = readLink(parameters, content);
    const isGenerated = setup.from === 'recipe';
    const sample = isGenerated ? sampleWith(setup.recipe) : undefined;
    const usual = sample && openingOf(sample);
    return {
      setup,
      title,
      ...usual,
      // If the address says whether to play, the shell does as it says.
      play: (usual?.play ?? isGenerated) && !parameters.has('play'),
      tool: parameters.get('tool') ?? usual?.tool,
      isDefault: isGenerated && !parameters.has('sample') && !parameters.has('pattern'),
    };
  },
  fromFile: (name, bytes) => ({ setup: { from: 'file', name, bytes }, title: name, play: false }),
  isAttachment: looksLikeAnswers,
  sizeOf: ({ count }) => countedInFigures(count, 'cell'),
  mount: (shell) => new CellView(shell, readLocation().parameters),
};

class CellView implements View<CellTypes> {
  readonly keys: KeyBinding[];
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #lens: Lens;
  readonly #editor: Editor;
  readonly #pen = new Pen();
  readonly #toolbox: Toolbox;
  readonly #inspector: Inspector;
  readonly #answers: AnswersPanel;
  readonly #ghost: Ghost;
  readonly #chart: PopulationChart;
  readonly #rule: RulePanel;
  readonly #display: DisplayPanel;
  readonly #motion: ReturnType<typeof motionPanel>;
  readonly #video: VideoExport<CellTypes>;
  readonly #pace: SamplePace;
  readonly #count = readout('Cells');
  readonly #labelLimitPx: () => number;
  #isDefaultWorld = false;
  #canBeCropped = false;
  #isAsOpened = false;
  #chosenAnswer: WrongAnswer | undefined;

  /** `settings` are the address's parameters that say how to watch, rather than what to open. */
  constructor(shell: Shell<CellTypes>, settings: URLSearchParams) {
    const renderer = RENDERER_NAMES.find((name) => name === settings.get('renderer'));
    const viewport = new Viewport(shell, renderer);
    const editor = new Editor(shell, viewport);
    const lens = new Lens(shell.simulation);
    lens.change({ index: INDEX_NAMES.find((name) => name === settings.get('index')) ?? 'kd' });
    const inspector = new Inspector({
      viewport,
      editor,
      lens,
      simulation: shell.simulation,
      pause: shell.pause,
      onChoose: () => shell.showPanel(),
      signal: shell.signal,
    });
    const camera = cameraControls(viewport.camera, () => this.#toolbox.pointers.dragToFocus());
    shell.stage.append(viewport.element);

    this.#shell = shell;
    this.#viewport = viewport;
    this.#editor = editor;
    this.#lens = lens;
    this.#inspector = inspector;
    this.#toolbox = new Toolbox(shell, { viewport, editor, pen: this.#pen }, this.#inspectTool());
    this.#toolbox.choose(settings.get('tool'));
    this.#answers = new AnswersPanel(shell, (answer) => this.#showAnswer(answer));
    this.#ghost = new Ghost(viewport.camera);
    this.#chart = new PopulationChart(shell);
    this.#rule = new RulePanel(shell, editor);
    this.#display = displayPanel(shell, viewport, lens);
    this.#motion = motionPanel(shell);
    this.#pace = new SamplePace(shell.simulation);
    this.keys = shell.isEmbedded
      ? camera.keys
      : [...camera.keys.map(yieldToSlider), ...this.#toolbox.keys(), ...this.#ownKeys()];
    this.#video = new VideoExport(shell, () => videoSubject(viewport.camera));
    shell.toolbar.append(element('hr'), camera.element);
    this.#labelLimitPx = watchLabelLimit(shell, camera.element);
    this.#fillSlots();
  }

  attach(name: string, bytes: Uint8Array): Promise<void> {
    return this.#answers.grade(name, bytes);
  }

  opened(newWorld: NewWorld<CellTypes> | undefined, _: boolean, attachment?: Attachment): void {
    const sample =
      newWorld?.setup.from === 'recipe' ? sampleWith(newWorld.setup.recipe) : undefined;
    this.#isDefaultWorld = newWorld?.isDefault ?? false;
    this.#canBeCropped = sample?.canBeCropped ?? false;
    this.#viewport.reset();
    this.#inspector.inspect(null);
    this.#toolbox.reset();
    this.#toolbox.choose(newWorld?.tool ?? null);
    this.#toolbox.suggest(newWorld && whatToWatch(newWorld.setup));
    this.#pace.open(newWorld?.setup);
    this.#isAsOpened = true;
    this.#rule.reset();
    this.#display.reset();
    this.#answers.open(attachment);
  }

  update(frame: Frame<CellTypes>, isNew: boolean, nowMs: number): boolean {
    const isFirst = !this.#viewport.shown;
    const shown = this.#viewport.accept(frame, isNew, nowMs);
    if (isFirst) this.#fitToWorld(frame.readouts);
    if (isNew || isFirst) {
      this.#pace.update(frame.status);
      this.#count.set(frame.readouts.count);
      this.#rule.show(frame.readouts.rule);
      this.#answers.update(frame);
      this.#chart.update(frame);
      this.#video.update(frame);
    }
    if (this.#isAsOpened && frame.status.canUndo) {
      // What a sample promises may not hold once it has been edited.
      this.#isAsOpened = false;
      this.#toolbox.suggest(undefined);
    }
    this.#inspector.update(shown, frame.status, this.#toolbox.pointers.isDown);
    this.#display.update(shown);
    this.#motion.update(frame.status);
    const viewpoint = this.#viewport.newViewpoint();
    if (viewpoint) this.#lens.change({ viewpoint });
    this.#lens.spaceFrames(frameGapMs(frame.status, this.#viewport));
    this.#lens.flush();
    return this.#viewport.paint((sketch) => {
      sketch.labelLimitPx = this.#labelLimitPx();
      this.#display.draw(sketch, shown);
      this.#inspector.draw(sketch, shown);
      const answer = this.#chosenAnswer;
      if (answer?.query.tick === shown.tick && shown.toGo === 0) this.#ghost.draw(sketch, answer);
      this.#toolbox.draw(sketch);
      this.#editor.draw(sketch);
    });
  }

  fit(): void {
    this.#viewport.camera.fit();
  }

  freshCanvas(): HTMLCanvasElement {
    return this.#viewport.freshCanvas();
  }

  dispose(): void {
    this.#viewport.dispose();
    this.#chart.dispose();
  }

  #inspectTool(): Tool {
    // An embedded world has its legend in the bar, and no panel to tell of a cell in.
    if (this.#shell.isEmbedded) return inspectTool(this.#viewport, [], () => undefined);
    const controls = [legend(() => this.#showGuide())];
    return inspectTool(this.#viewport, controls, (id) => this.#inspector.inspect(id));
  }

  #showGuide(): void {
    openGuide(this.#presentRule());
  }

  #presentRule(): Rule {
    return this.#viewport.shown?.readouts.rule ?? DEFAULT_RULE;
  }

  #showAnswer(answer: WrongAnswer | undefined): void {
    this.#chosenAnswer = answer;
    this.#viewport.refreshOverlay();
    if (!answer) return;
    const { query, given, expected, radius } = answer;
    const { width, height } = this.#viewport.camera.world;
    const gap = distance(given, expected);
    // Zooming out would not bring an answer from further off into sight.
    const reach = gap < Math.max(width, height) ? GHOST_ROOM * (gap + radius) : 0;
    this.#inspector.find(query.id, reach);
    void this.#shell.simulation.seek(query.tick);
  }

  #fitToWorld({ typical }: CellReadouts): void {
    this.#pen.setSize(typical);
    const { camera } = this.#viewport;
    // Fitted to an upright phone, a wide world would be a thin band, and sideways a small patch.
    const shape = camera.screen.width / camera.screen.height;
    if (shape < 1 && (this.#isDefaultWorld || this.#canBeCropped)) camera.cover();
    else if (shape > SIDEWAYS_PHONE_SHAPE && this.#canBeCropped) camera.cover();
  }

  #fillSlots(): void {
    const { panel, actions, readouts } = this.#shell;
    const sections = [this.#answers, this.#inspector, this.#chart, this.#rule, this.#display];
    panel.append(this.#motion.element, ...sections.map((section) => section.element));
    readouts.append(this.#shell.isEmbedded ? headingList() : this.#count.element);
    actions.append(
      button({ label: 'Samples', icon: 'gallery', look: 'quiet', onClick: () => this.#browse() }),
      exportMenu(this.#shell, this.#viewport, this.#video.menuItem),
    );
  }

  #browse(): void {
    openGallery(this.#shell, this.#presentRule());
  }

  #ownKeys(): KeyBinding[] {
    const inspector = this.#inspector;
    return [
      { keys: ['g'], description: 'Samples and new worlds', run: () => this.#browse() },
      { keys: ['h'], description: 'How it works', run: () => this.#showGuide() },
      { keys: ['/'], description: 'Find a cell by its id', run: () => inspector.focusFind() },
      {
        keys: ['Escape'],
        description: 'Stop following a cell',
        when: () => inspector.isOpen,
        run: () => inspector.inspect(null),
      },
    ];
  }
}

/** A game takes the arrows from a slider that was dragged, but here they are its fine steps. */
function yieldToSlider(binding: KeyBinding): KeyBinding {
  if (!binding.keys.some((key) => key.includes('Arrow'))) return binding;
  return { ...binding, when: () => !isOnSlider() && (binding.when?.() ?? true) };
}
