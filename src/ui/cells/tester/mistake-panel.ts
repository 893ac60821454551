/** One of the report's mistakes, while its scene is the open world: in the panel, and marked on it. */
import { isSameMessage, message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { DEFAULT_TOLERANCE } from '#shared/cells/answers.ts';
import { COLOUR_NAMES, type Cell } from '#shared/cells/scene.ts';
import { boxAround, distance, type Point } from '#shared/cells/shapes.ts';
import type { Finding, MarkedCell, TestReport } from '#shared/cells/test-report.ts';
import type { CellTypes, WrongAnswer } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import { button, iconButton } from '#ui/kit/controls.ts';
import { element, facts, note, setAttribute } from '#ui/kit/dom.ts';
import { requestFrame, token } from '#ui/kit/drawing.ts';
import type { NewWorld } from '#ui/shell/view.ts';
import { answerTexts, drawWrongAnswer } from '../answers/wrong-answers.ts';
import { VIEW_STYLE } from '../inspector/inspector.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { CellShell, Panel, Viewport } from '../viewport/viewport.ts';
import { currentRun, restoreRun, watchRun } from './test-run.ts';
import './tester.css';

/** The view is this many times as wide as what must be seen, to leave room for the labels. */
const ROOM_AROUND = 1.3;
const LEAST_REACH_IN_RADII = 2.5;
const LEADER_PX = 6;
const SPECK_PX = 4;
/** Among more cells than this, only the culprits are labelled and kept in view. */
const MOST_NAMED = 4;

/** A finding's scene, at the tick that goes wrong. The panel knows it by its title, also after a reload. */
export function findingWorld({ findings, rule }: TestReport, at: number): NewWorld<CellTypes> {
  const { scene, query } = findings[at];
  const setup = { from: 'file', ...scene, rule } as const;
  return {
    setup,
    title: titleOf(findings[at], at),
    tick: query.tick,
    play: false,
    tool: 'inspect',
  };
}

function titleOf({ topic, scene }: Finding, at: number): Message {
  return message('tester.world', message(topic), { number: at + 1, scene: scene.name });
}

export function findingWords({ does, advice }: Finding): HTMLElement[] {
  return [
    element('strong', {}, sayMessage(does)),
    ...advice.map((each) => element('span', {}, sayMessage(each))),
  ];
}

export function mistakePanel(shell: CellShell, viewport: Viewport, openTester: () => void): Panel {
  const panel = element('section', {
    class: 'section tester-mistake',
    'aria-label': say('tester.mistake'),
    hidden: true,
  });
  const editsNote = note(say('answers.editedSince'));
  const title = element('h2');
  const body = element('div', { class: 'stack', 'aria-live': 'polite' });
  const [previous, next] = [
    iconButton(say('tester.previous'), 'left', () => step(-1)),
    iconButton(say('tester.next'), 'right', () => step(1)),
  ];
  const save = (): void => {
    if (finding) shell.download(shell.fileName('txt'), new Blob([finding.scene.bytes]));
  };
  const toReport = button({ label: say('tester.report'), onClick: openTester });
  const saveScene = button({ label: say('tester.saveScene'), icon: 'download', onClick: save });
  panel.append(
    element('div', { class: 'cells-head' }, title, toReport, previous, next),
    body,
    editsNote,
    saveScene,
  );

  let finding: Finding | undefined;
  /** The screen for which the camera was aimed. On a phone, showing the panel changes it. */
  let framed: Size | undefined;

  function step(by: number): void {
    const report = currentRun().result;
    if (!report || !finding) return;
    const { length } = report.findings;
    const at = (report.findings.indexOf(finding) + by + length) % length;
    void shell.open(findingWorld(report, at));
  }

  function show(): void {
    const findings = currentRun().result?.findings ?? [];
    finding = findings.find((each, at) => isSameMessage(titleOf(each, at), shell.titleMessage()));
    panel.hidden = !finding;
    viewport.refreshOverlay();
    if (!finding) return;
    title.textContent = say('tester.mistakeOf', findings.indexOf(finding) + 1, findings.length);
    for (const each of [previous, next]) each.hidden = findings.length < 2;
    body.replaceChildren(...detailsOf(finding));
  }

  async function arrive(): Promise<void> {
    finding = undefined;
    // No other world needs the stored report to be read.
    if (shell.titleMessage()?.code === 'tester.world') await restoreRun();
    show();
    framed = undefined;
    if (panel.hidden) return;
    shell.showPanel();
    panel.scrollIntoView({ block: 'start' });
    requestFrame();
  }

  watchRun(shell.signal, show);
  return {
    element: panel,
    opened() {
      if (!shell.isEmbedded) void arrive();
    },
    update({ status }) {
      setAttribute(editsNote, 'hidden', !status.canUndo);
    },
    animate() {
      const { camera } = viewport;
      // Without an answer, no cell matters more than another, so the whole scene stays in view.
      if (!finding?.answer || framed === camera.screen) return;
      framed = camera.screen;
      camera.centreOn(...framingOf(finding, finding.answer));
    },
    draw(sketch, { status, toGo }) {
      if (finding?.answer?.query.tick === status.tick && toGo === 0)
        drawFinding(sketch, finding, finding.answer);
    },
  };
}

function detailsOf(finding: Finding): HTMLElement[] {
  const { query, answer, remarks } = finding;
  const card = element('div', { class: 'cells-mistake' }, ...findingWords(finding));
  const notes = remarks.map((remark) => note(sayMessage(remark)));
  if (!answer) return [card, ...notes];
  const [given, expected] = answerTexts(answer, DEFAULT_TOLERANCE);
  const answers = facts([
    [say('failure.given'), given],
    [say('failure.expected'), expected],
  ]);
  return [
    card,
    element('h3', {}, say('tester.query', query.id, query.seconds, query.tick)),
    answers,
    ...notes,
  ];
}

/** The middle and the width of a view that holds the cell, its answer, and the cells that matter. */
function framingOf({ cells, isAboutSight }: Finding, answer: WrongAnswer): [Point, number] {
  const [own] = cells;
  const near = cells.length <= MOST_NAMED ? cells : cells.filter(({ isCulprit }) => isCulprit);
  const reaches = near.map(
    (cell) => distance(cell.misplaced ?? cell, own) + Math.min(cell.radius, own.radius),
  );
  reaches.push(distance(answer.given, own) + own.radius);
  if (isAboutSight) reaches.push(own.range + own.radius);
  return [own, 2 * ROOM_AROUND * Math.max(LEAST_REACH_IN_RADII * own.radius, ...reaches)];
}

function drawFinding(sketch: Sketch, { cells, isAboutSight }: Finding, answer: WrongAnswer): void {
  const [own, ...others] = cells;
  const radiusPx = ({ radius }: Cell): number => radius * sketch.camera.pxPerMetre;
  // The judge surrounds a cell with specks, which count although they are too small to see.
  const specks = others.filter((cell) => radiusPx(cell) < SPECK_PX);
  if (isAboutSight) sketch.boxes([boxAround(own, own, own.range)], VIEW_STYLE);
  const asGiven = others.map((cell) => ({ ...cell, ...cell.misplaced }));
  sketch.keepInSight([own, { ...own, ...answer.given }, ...asGiven], SPECK_PX);
  drawWrongAnswer(sketch, withoutRounding(answer));
  const dotted = others.filter(
    (cell) => specks.includes(cell) || (isAboutSight && cell.seenAs !== cell.colour),
  );
  for (const cell of dotted) {
    const colour = token(COLOUR_NAMES[isAboutSight ? cell.seenAs : cell.colour]);
    sketch.rings([cell], SPECK_PX - radiusPx(cell), {
      colour,
      widthPx: 1,
      backingPx: 3,
      fill: colour,
    });
  }

  const namesAll = !isAboutSight && cells.length <= MOST_NAMED;
  const named = others.filter((cell) => cell.isCulprit || (namesAll && !specks.includes(cell)));
  for (const cell of named) nameCell(sketch, cell, cell.y < own.y ? -LEADER_PX : LEADER_PX);
}

/** One that the program has elsewhere is shown there, since that is where the program missed it. */
function nameCell(sketch: Sketch, cell: MarkedCell, risePx: number): void {
  const { id, misplaced, radius } = cell;
  const colour = token(misplaced ? COLOUR_NAMES[misplaced.colour] : 'muted');
  if (misplaced)
    sketch.rings([{ ...misplaced, radius }], 0, { colour, widthPx: 2, backingPx: 5, dashed: true });
  sketch.label(misplaced ?? cell, {
    text: say(misplaced ? 'tester.yourCell' : 'inspector.title', id),
    colour,
    rimPx: Math.max(radius * sketch.camera.pxPerMetre, SPECK_PX),
    risePx,
    isOptional: !cell.isCulprit,
  });
}

/** A place that is only rounded is drawn as right, so that its label speaks of the colour alone. */
function withoutRounding(answer: WrongAnswer): WrongAnswer {
  const { given, expected } = answer;
  const error = Math.max(Math.abs(given.x - expected.x), Math.abs(given.y - expected.y));
  return error > DEFAULT_TOLERANCE.absolute
    ? answer
    : { ...answer, given: { ...expected, colour: given.colour } };
}
