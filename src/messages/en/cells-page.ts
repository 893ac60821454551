import type { Phrase } from '../phrase.ts';
import { capitalised, counted, countedInFigures, figure, plural } from './grammar.ts';

type Heading = 'up' | 'down' | 'left' | 'right';

/** Cell Life on the page: its viewport, tools, dialogs and panels. */
export const cellsPage = {
  'cellView.cells': 'Cells',
  'cellView.size': cellCount,
  'cellView.figure': figure,
  'cellView.compact': (value: number, maximumSignificantDigits: number) =>
    value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits }),

  'viewport.name': 'The world',
  'viewport.webglLost': 'WebGL was lost. Drawing on the CPU until it comes back.',
  'viewport.noWebgl': 'This browser has no WebGL 2. Drawing on the CPU.',
  'camera.zoomIn': 'Zoom in',
  'camera.zoomOut': 'Zoom out',
  'camera.fit': 'Fit',
  'camera.fitKey': 'Fit the world to the window',
  'camera.pan': 'Pan',
  'camera.panALittle': 'Pan a little',

  'tool.inspect': 'Inspect',
  'tool.inspect.advice': (isTouch: boolean) =>
    `${click(isTouch)} a cell to see why it acts. Drag to pan, and scroll or pinch to zoom.`,
  'tool.recolour': 'Recolour',
  'tool.recolour.advice': (isTouch: boolean) => `${click(isTouch)} a cell to change its colour.`,
  'tool.delete': 'Delete',
  'tool.delete.advice': (isTouch: boolean) => `${click(isTouch)} a cell to delete it.`,
  'tool.add': 'Add',
  'tool.add.advice': (isTouch: boolean) => `${click(isTouch)} a free spot to add a cell.`,
  'tool.brush': 'Brush',
  'tool.brush.advice': 'Drag to fill free space.',
  'tool.erase': 'Erase',
  'tool.erase.advice': 'Drag to wipe cells away.',
  'tool.move': 'Move',
  'tool.move.advice': 'Drag a cell to a free spot.',
  'tool.select': 'Select',
  'tool.select.advice': 'Drag a box around cells.',

  'toolbox.name': 'Tool in hand',
  'toolbox.hint': (tool: Phrase, key: string) => `${tool} (${key})`,
  'toolbox.toolKey': (tool: Phrase) => `${tool} tool`,
  'toolbox.colourKeys': 'Any colour, red, green, blue, yellow',
  'toolbox.pressKey': 'Use the tool at the cross; hold it and press arrows to drag',
  'pen.colour': 'Colour',
  'pen.anyColour': 'Any colour',
  'pen.ink': (colour: Phrase) => capitalised(colour),
  'pen.radius': 'New radius',
  'pen.range': 'New range',
  'pen.width': 'Width',

  'selection.copy': 'Copy',
  'selection.cut': 'Cut',
  'selection.paste': 'Paste',
  'selection.clear': 'Clear',
  'selection.allKey': 'Select all',
  'selection.copyKey': 'Copy the selection',
  'selection.cutKey': 'Cut the selection',
  'selection.pasteKey': 'Paste the copied cells',
  'selection.clearKey': 'Clear the selection',
  'selection.dropKey': 'Drop the selection',
  'selection.copied': (count: number) => `Copied ${counted(count, 'cell')}.`,
  'selection.wasCut': (count: number) =>
    `Copied ${counted(count, 'cell')}, and cleared the selection.`,
  'selection.whereToPaste': (isTouch: boolean) => `${click(isTouch)} where the copy should go.`,

  'export.menu': 'Export',
  'export.link': 'Link to this world',
  'export.scene': 'Scene file',
  'export.picture': 'Picture (PNG)',
  'export.populations': 'Populations (CSV)',
  'export.withoutRule': (rule: number[]) =>
    `The scene was exported. A scene file cannot hold your rule (${rule.join(', ')}), so it will run under the standard one. Save keeps the rule.`,

  'gallery.open': 'Samples',
  'gallery.title': 'Samples and new worlds',
  'gallery.ownPicture': 'An image, or a few words, in cells.',
  'gallery.pictureDialog': 'The picture dialog',
  'gallery.newRandom': 'New random world',
  'gallery.howMany': 'How many',
  'gallery.density': 'Density, %',
  'gallery.sight': 'Range of sight',
  'gallery.keepsRule': 'Keeps your rule.',
  'gallery.randomTitle': (seed: number) => `random ${seed}`,
  'gallery.tryAnotherRule': 'Once it has settled, wake it with another Rule, in the side panel.',
  'gallery.newEmpty': 'New empty world',
  'gallery.width': 'Width',
  'gallery.height': 'Height',
  'gallery.emptyTitle': 'New world',

  'ownPicture.title': 'Your own picture',
  'ownPicture.invitation': 'Drop or paste an image here, or type a few words.',
  'ownPicture.preview': 'Preview',
  'ownPicture.chooseImage': 'Choose image',
  'ownPicture.words': 'Words',
  'ownPicture.anyScript': 'In any script',
  'ownPicture.count': 'Number of cells',
  'ownPicture.invert': 'Invert',
  'ownPicture.version': 'Version',
  'ownPicture.keepsMoving': 'Keeps moving',
  'ownPicture.dissolves': 'Dissolves',
  'ownPicture.make': 'Make world',
  'ownPicture.blank': (title: string) => `There is nothing to see in “${title}”.`,
  'ownPicture.unreadable': (file: string) =>
    `${file} could not be read as an image. It is damaged, or of a kind that this browser cannot show.`,
  'ownPicture.tooLarge': (file: string, width: number, height: number, megapixels: number) =>
    `${file} is too large: it has ${figure(width)} × ${figure(height)} pixels, and the limit is ${megapixels} million.`,
  'ownPicture.summary': (count: number, isAsAsked: boolean, fitsInLink: boolean, motion: Phrase) =>
    `${cellCount(count)}${isAsAsked ? '' : ', the nearest that this picture allows'}. ` +
    `${fitsInLink ? '' : 'That is too many for a link. '}${motion}`,
  'ownPicture.pilesUp': 'The colours drift apart, and pile up at the walls.',
  'ownPicture.repeats': (specks: number, isWords: boolean, ticks: number, minutes: number) =>
    `${figure(specks)} are specks that turn the rest back at the edges. ` +
    `${isWords ? 'The words swing from side to side, and are back' : 'The colours drift apart, and meet again'} ` +
    `every ${figure(ticks)} ticks, or ${Number(minutes.toPrecision(2))} min.`,

  'guide.legend': 'Legend',
  'guide.heading': (colour: Phrase, heading: Heading) => `${capitalised(colour)} ${heading}`,
  'guide.summary': 'Cells change colour by what they see.',
  'guide.open': 'How it works',
  'guide.title': 'How Cell Life works',
  'guide.move': 'Cells move',
  'guide.move.text': (ticksPerSecond: number) =>
    `Red goes up, green down, blue left and yellow right: one step a tick, ${ticksPerSecond} ticks a second. A cell waits while another, or a wall, is in its way.`,
  'guide.look': 'Cells look',
  'guide.look.text':
    'Each sees the cells that touch a square round it. Two rules may then give it the next colour or the previous one:',
  'guide.colourCycle': (colours: Phrase[]) => `The colours in order: ${colours.join(', ')}`,
  'guide.rule': (half: number) => `Rule ${half}`,
  // {0} stands for a count, and {1} for a percentage with its sign. Either may be a field to type in.
  'guide.rule1':
    'If a cell sees at least {0} of its own colour, and they are over {1} of all it sees, it takes the next colour.',
  'guide.rule2':
    'Otherwise, if it sees at least {0} of the previous colour, and they are under {1} of all it sees, it takes that colour.',
  'guide.example': (sight: { counted: number; seen: number }, colour: Phrase, becomes: Phrase) =>
    `A red cell sees ${figure(sight.counted)} ${colour} among ${figure(sight.seen)}, and turns ${becomes}.`,
  'guide.neverApplies': 'With these numbers it never applies.',
  'guide.tally': (count: number) => `× ${figure(count)}`,
  'guide.next': (isTouch: boolean) =>
    `${click(isTouch)} any cell to see why it acts. Change the numbers under Rule, in the side panel.`,

  'motion.title': 'Motion',
  'motion.why':
    'Your system asks for reduced motion (on Windows, “Animation effects” is off), so a running world is shown as stills.',
  'motion.full': 'Full motion',
  'motion.showFull': 'Show full motion',

  'answers.title': 'Answers',
  'answers.invitation': (queries: number) =>
    `This scene has ${queries} ${plural(queries, 'query', 'queries')}. Drop your answers here to check them.`,
  'answers.check': 'Check answers',
  'answers.tolerance': 'Tolerance',
  'answers.forget': 'Forget these answers',
  'answers.noStart': 'This session no longer goes back to tick 0. Open the scene file first.',
  'answers.notAnswers': (file: string, isScene: boolean) =>
    `${file} ${isScene ? 'is a scene, not answers' : 'holds no answers'}. Choose the file that your program printed.`,
  'answers.checking': (file: string) => `Checking ${file}…`,
  'answers.grading': 'Grading',
  'answers.malformed': (file: string, fault: Phrase) => `${file} cannot be graded. ${fault}`,
  'answers.verdict': (file: string, wrong: number, total: number, tolerance: string) =>
    wrong === 0
      ? `${file}: all ${total} lines are right at a tolerance of ${tolerance}.`
      : `${file}: ${wrong} of ${total} lines ${plural(wrong, 'is', 'are')} wrong at a tolerance of ${tolerance}.`,
  'answers.editedSince':
    'Graded against the scene as it was opened. The world on screen has been edited since.',
  'answers.searching': 'Looking for known mistakes…',
  'answers.searchBar': 'Looking for mistakes',
  'answers.cancelSearch': 'Cancel search',
  'answers.searchStopped': 'The search for mistakes was stopped.',
  'answers.searchAgain': 'Search again',
  'answers.earliest': (count: number) => `The earliest ${count}:`,
  'answers.line': (line: number, id: number, tick: number) =>
    `Line ${line}: cell ${id} at tick ${tick}`,
  'answers.has': (answer: string) => `has ${answer}`,
  'answers.shouldBe': (answer: string) => `should be ${answer}`,
  /** `gap` is 0 for an answer in the right place, and Infinity for one too far off to measure. */
  'answers.givenLabel': (colour: Phrase, gap: number) =>
    gap === 0
      ? `Your answer: ${colour}`
      : `Your answer: ${colour}, ${gap === Infinity ? 'far' : Number(gap.toPrecision(3))} away`,
  'answers.expectedLabel': (colour: Phrase, isElsewhere: boolean) =>
    `Should be: ${colour}${isElsewhere ? ', here' : ''}`,

  'inspector.name': 'Inspector',
  'inspector.find': 'Find cell',
  'inspector.id': 'id',
  'inspector.advice': (isTouch: boolean) =>
    `Or ${isTouch ? 'tap' : 'click'} one, to see why it acts.`,
  'inspector.title': (id: number) => `Cell ${id}`,
  'inspector.zoom': 'Zoom to it',
  'inspector.close': 'Stop following',
  'inspector.colour': 'Colour',
  'inspector.heading': (colour: Phrase, heading: Heading) => `${colour}, heading ${heading}`,
  'inspector.sees': 'Sees now',
  'inspector.radius': 'Radius',
  'inspector.range': 'Range',
  'inspector.findKey': 'Find a cell by its id',
  'inspector.closeKey': 'Stop following a cell',
  'story.stepOnce': 'Step once to see what it does, and why.',
  'story.added': 'It was added at this tick.',
  'story.working': 'Working out what it did…',
  'story.replaying':
    'Replaying the earlier ticks, to work out what it did. The world stays where it is.',
  'story.replayBar': 'Replaying',
  'story.failed': (reason: Phrase) => `The tick could not be replayed to explain it. ${reason}`,
  'story.editedSince': 'The world was edited after that.',

  // How an index finds the cells that the inspected one sees.
  'search.show': 'Show the search',
  'search.name': 'Sight query',
  'search.atTick': (tick: number, account: Phrase) => `Tick ${tick}: ${account}`,
  'search.alone': 'There is no other cell to look for.',
  'search.bruteTotals': (tested: number, found: number) =>
    `Brute force tested every other cell, ${figure(tested)} in all, to find ${figure(found)}.`,
  'search.treeTotals': (nodes: number, found: number, others: number, cells: Fates) =>
    `It visited ${countedInFigures(nodes, 'node')}, and found ${cellCount(found)}. Of ${otherCells(others)}, ` +
    `it pruned ${figure(cells.pruned)}, counted ${figure(cells.whole)} in whole boxes and tested ${figure(cells.tested)}.`,
  'search.raiseRange': 'Raise the cell’s Range to give it more to find.',
  'search.cutShort': (drawn: number, all: number) =>
    `Only the first ${figure(drawn)} of its ${figure(all)} steps are drawn.`,
  'search.step': (step: number, all: number, account: Phrase) =>
    `${figure(step)} of ${figure(all)}. ${account}`,
  'search.enters': (others: number, isRoot: boolean) =>
    isRoot
      ? `The root’s box holds this cell and ${otherCells(others)}. The search enters it, to look at its two children.`
      : `This box, with ${otherCells(others)}, meets the view, so the search enters it, to look at its two children.`,
  'search.prunes': (others: number) =>
    `This box misses the view, so it is pruned: one test rules out ${cellCount(others)}.`,
  'search.countsWhole': (others: number) =>
    `This box lies inside the view, so it is counted whole: ${otherCells(others)} found, and none tested.`,
  'search.tests': (where: 'brute' | 'root' | 'leaf', others: number, found: number) => {
    const why = {
      brute: 'With no box to go by,',
      root: 'The root is a leaf, so',
      leaf: 'This leaf meets the view, so',
    }[where];
    return others === 0
      ? `${why} the search looks in it, and finds no other cell to test.`
      : `${why} the search tests ${cellCount(others)}, and finds ${figure(found)} in view.`;
  },
  'search.label.entered': (others: number) => `Entered: ${cellCount(others)}`,
  'search.label.pruned': (others: number) => `Pruned: ${cellCount(others)}`,
  'search.label.whole': (others: number) => `Counted whole: ${cellCount(others)}`,
  'search.label.tested': (others: number, found: number) =>
    `Tested: ${cellCount(others)}, ${figure(found)} seen`,
  'search.key': 'Key to the marks',
  'search.key.entered': 'Entered',
  'search.key.seen': 'Seen',
  'search.key.pruned': 'Pruned',
  'search.key.missed': 'Tested, not seen',
  'search.key.whole': 'Counted whole',
  'search.key.view': 'Its view',
  'walk.run': 'Run the search',
  'walk.stop': 'Stop the search',
  'walk.previous': 'Previous box',
  'walk.next': 'Next box',
  'walk.slider': 'Place in the search',
  'walk.place': (step: number, all: number) => `${step} of ${all}`,
  'walk.finished': 'Finished',
  'counts.name': 'Work on each index',
  'counts.tested': 'Cells tested',
  'counts.found': 'Cells found',
  'counts.visited': 'Nodes visited',
  'counts.entered': 'entered',
  'counts.pruned': 'pruned',
  'counts.whole': 'whole',
  'counts.building': (tick: number) => `At tick ${tick}. Building the other indexes…`,
  'counts.failed': (reason: Phrase) => `The other indexes could not be counted. ${reason}`,
  'counts.whileRunning': (tick: number) =>
    `Counted at tick ${tick}. Pause to count the tick on show.`,
  'counts.current': (tick: number) =>
    `At tick ${tick}. The underlined index is the live one. The others are newly built.`,
  'counts.ofOtherTick': (tick: number) => `Counted at tick ${tick}. Counting again…`,
  'counts.beforeEdit': 'Counted before the last edit. Counting again…',

  'population.title': 'Population',
  'population.chart': 'Chart of the four populations over time',

  'rulePanel.title': 'Rule',
  'rulePanel.ownAtLeast': 'Own colour, at least',
  'rulePanel.ownOverPercent': 'Own share over, %',
  'rulePanel.previousAtLeast': 'Previous colour, at least',
  'rulePanel.previousUnderPercent': 'Previous share under, %',
  'rulePanel.colourOrder': 'Colours in order',
  'rulePanel.knownAs': 'Known as',
  'rulePanel.noName': 'No name',
  'rulePanel.reset': 'Use the standard rule',
  'rulePanel.tryOut': 'Watch it in a random world',
  'sight.tooFewForNamed': (seen: number, rule: Phrase, needed: number) =>
    `${tooFewFor(seen)} ${rule}, which needs about ${needed}.`,
  'sight.tooFewForHalf': (seen: number, half: number, needed: number) =>
    `${tooFewFor(seen)} rule ${half}, which needs at least ${figure(needed)}.`,
  'sight.offer': 'Watch it where they see enough',
  'surprise.start': 'Surprise me',
  'surprise.trying': 'Trying rules on a small copy of this world…',
  'surprise.bar': 'Trying rules',
  'surprise.stop': 'Stop trying',
  'surprise.found': (tried: number, cells: number) =>
    `This rule, found at try ${tried}, kept a copy of ${counted(cells, 'cell')} alive.`,
  /** `seen` is how many others a cell sees on average, if that is too few. */
  'surprise.none': (tried: number, cells: number, seen: number | undefined) =>
    `None of ${tried} rules kept a copy of ${counted(cells, 'cell')} alive.` +
    (seen === undefined ? '' : ` ${tooFewFor(seen)} most rules.`),
  'surprise.elsewhere': 'Surprise me in a random world',

  'enginePanel.title': 'Engine',
  'enginePanel.index': 'Index',
  'enginePanel.boxes': 'Show its boxes',
  'enginePanel.renderer': 'Renderer',
  'enginePanel.webgl': 'WebGL',
  'enginePanel.cpu': 'CPU',
  'enginePanel.tooSlow': (seconds: number) =>
    `Brute force is too slow here: by measurement, a tick would take about ${seconds.toLocaleString('en', { maximumSignificantDigits: 2 })} s. ` +
    'This world uses the kd-tree, which gives the same results.',
  'meter.measure': 'Measure the indexes',
  'meter.invitation': 'Times each index on copies of this world, and of smaller parts of it.',
  'meter.underWay': (seconds: number) =>
    `Measuring, for up to ${seconds} seconds. The world waits meanwhile.`,
  'meter.bar': 'Measuring',
  'meter.cancel': 'Cancel measuring',
  'meter.cancelled': 'Measuring was cancelled.',
  'meter.measured': 'Measured.',
  'meter.disturbed': 'Measured, but the world ran meanwhile, which may have lowered the figures.',
  'meter.chart': 'Chart of ticks per second against cells for each index, on logarithmic axes',
  'meter.rate': 'Ticks/s',
  'meter.estimate': 'Estimate',
  'meter.caption': (tick: number) => `Ticks/s on one thread, from tick ${figure(tick)}`,
  'meter.copy': 'Copy table',
  'meter.copied': 'Copied the table.',
  'meter.clipboardClosed':
    'The browser keeps its clipboard closed: select the table and copy that.',
};

/** How many cells a search ruled out by their boxes, accepted by their boxes, and tested one by one. */
type Fates = Record<'pruned' | 'whole' | 'tested', number>;

function click(isTouch: boolean): string {
  return isTouch ? 'Tap' : 'Click';
}

function cellCount(count: number): string {
  return countedInFigures(count, 'cell');
}

function otherCells(count: number): string {
  return countedInFigures(count, 'other cell');
}

function tooFewFor(seen: number): string {
  const others = `about ${countedInFigures(Math.round(seen), 'other')} on average`;
  return `Cells here see ${seen < 0.5 ? 'hardly any others' : others}: too few for`;
}
