import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Speed } from '#shared/protocol.ts';
import { button } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { readout } from '#ui/kit/fields.ts';
import { readLocation } from '#ui/shell/address.ts';
import { exportMenu } from '#ui/shell/export-menu.ts';
import { REAL_TIME } from '#ui/shell/playback.ts';
import type { NewWorld, View, ViewKind } from '#ui/shell/view.ts';
import { VideoExport } from '#ui/video/video-export.ts';
import { answersPanel } from './answers/answers-panel.ts';
import { createToolbox } from './edit/toolbox.ts';
import { Editor } from './edit/workbench.ts';
import { exportItems, videoSubject } from './export.ts';
import { openGallery } from './gallery/gallery.ts';
import { linkedWorld, sampleOf } from './gallery/new-worlds.ts';
import { headingList } from './guide/colours.ts';
import { openGuide, ruleLegend } from './guide/guide.ts';
import { createInspector } from './inspector/inspector.ts';
import { populationPanel } from './panels/population-panel.ts';
import { enginePanel, motionPanel } from './panels/settings-panels.ts';
import { RENDERER_NAMES } from './render/picture.ts';
import { rulePanel } from './rule/rule-panel.ts';
import { launchTester, testerButton } from './tester/launch.ts';
import { mistakePanel } from './tester/mistake-panel.ts';
import { cameraKeys } from './viewport/camera.ts';
import { Viewport, type CellShell } from './viewport/viewport.ts';
import './cells.css';

/** A phone held sideways leaves the world a strip at least this many times as wide as it is high. */
const SIDEWAYS_PHONE_SHAPE = 2.5;

export const view: ViewKind<CellTypes> = {
  name: 'cells',
  fromLink: linkedWorld,
  fromFile: (name, bytes) => ({ setup: { from: 'file', name, bytes }, title: name, play: false }),
  sizeOf: ({ count }) => message('cellView.size', count),
  mount,
};

/** Cell Life on the page: the viewport that draws the world, the tools that edit it, and the panels. */
function mount(shell: CellShell): View<CellTypes> {
  // The address says how to watch, as well as what to open.
  const settings = readLocation().parameters;
  const renderer = RENDERER_NAMES.find((name) => name === settings.get('renderer'));
  const index = INDEX_NAMES.find((name) => name === settings.get('index')) ?? 'kd';
  const viewport = new Viewport(shell, renderer);
  const { camera } = viewport;
  viewport.lens.change({ index });
  shell.stage.append(viewport.element);

  const editor = new Editor(shell, viewport);
  const inspector = createInspector(shell, viewport, editor);
  const { inspect } = inspector;
  const showGuide = (): void => openGuide(viewport.rule, testerButton(shell));
  const toolbox = createToolbox(
    { shell, viewport, editor, inspect, showGuide },
    settings.get('tool'),
  );
  const answers = answersPanel(shell, viewport, inspector);
  const video = new VideoExport(shell, () => videoSubject(camera));
  const count = readout(say('cellView.cells'));
  const legend = ruleLegend();
  const test = (): void => void launchTester(shell);
  const panels = [
    mistakePanel(shell, viewport, test),
    motionPanel(shell),
    answers,
    inspector,
    populationPanel(shell),
    rulePanel(shell, editor),
    enginePanel(shell, viewport),
  ];
  const parts = [toolbox, ...panels];
  /** What the open world was made from, unless it is a session. */
  let source: NewWorld<CellTypes> | undefined;
  let speed: Speed = REAL_TIME;

  const browse = (): void => openGallery(shell, viewport.rule, testerButton(shell));
  shell.toolbar.append(element('hr'), viewport.zoomButtons);
  shell.panel.append(...panels.map((panel) => panel.element));
  shell.readouts.append(shell.isEmbedded ? headingList() : count.element);
  shell.actions.append(
    button({ label: say('gallery.open'), icon: 'gallery', look: 'quiet', onClick: browse }),
    testerButton(shell, 'quiet'),
    exportMenu(shell, exportItems(shell, viewport, video.menuItem)),
  );
  const viewingKeys = cameraKeys(camera, () => toolbox.pointers.dragToFocus());
  const otherKeys = [
    ...(toolbox.keys ?? []),
    { keys: ['g'], description: message('gallery.title'), run: browse },
    { keys: ['t'], description: message('tester.title'), run: test },
    { keys: ['h'], description: message('guide.open'), run: showGuide },
    ...(inspector.keys ?? []),
  ];

  /** Fitted to an upright phone, a wide world would be a thin band, and sideways a small patch. */
  function fillPhoneScreen(): void {
    const canBeCropped = sampleOf(source?.setup)?.canBeCropped;
    const shape = camera.screen.width / camera.screen.height;
    if (shape < 1 && (source?.isDefault || canBeCropped)) camera.cover();
    else if (shape > SIDEWAYS_PHONE_SHAPE && canBeCropped) camera.cover();
  }

  return {
    keys: shell.isEmbedded ? viewingKeys : [...viewingKeys, ...otherKeys],
    opened(newWorld, _, attachment) {
      // A sample may ask for a slower speed. Unlike one that the user chose, that ends with the sample.
      const wasSlowed = speed === sampleOf(source?.setup)?.pace;
      const pace = sampleOf(newWorld?.setup)?.pace;
      if (pace || wasSlowed) void shell.simulation.setSpeed(pace ?? REAL_TIME);

      source = newWorld;
      viewport.reset();
      for (const part of parts) part.opened?.(newWorld, attachment);
    },
    update(frame, isNew, nowMs) {
      const isFirst = !viewport.shown;
      const shown = viewport.accept(frame, isNew, nowMs);
      if (isFirst) fillPhoneScreen();
      if (isNew || isFirst) {
        speed = frame.status.speed;
        count.set(frame.readouts.count);
        legend.set(frame.readouts.rule);
        video.update(frame);
        for (const part of parts) part.update?.(shown, isFirst);
      }
      for (const part of parts) part.animate?.(shown);
      return viewport.paint((sketch) => {
        // The marks of an earlier part lie over those of a later one.
        for (const part of [...parts].reverse()) part.draw?.(sketch, shown);
      });
    },
    legend: legend.element,
    attach: answers.grade,
    browse,
    fit: () => camera.fit(),
    freshCanvas: () => viewport.freshCanvas(),
    dispose: () => viewport.dispose(),
  };
}
