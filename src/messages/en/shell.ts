import type { Phrase } from '../phrase.ts';
import { capitalised, counted, countedInFigures, figure } from './grammar.ts';

const BROWSERS = 'Use Safari 17, Firefox 125, or Chrome or Edge 114, or any later version.';
const ONLY_SLOWER = 'Results are the same, only slower.';
const UNTOUCHED = 'What it stored before is untouched.';

const storageFault = (isFull: boolean): string =>
  `this browser's storage ${isFull ? 'is full' : 'cannot be written'}`;

const workerStopped = (cause: Phrase): string =>
  `The simulation worker stopped: ${cause.replace(/\.$/, '')}.`;

const bytes = (count: number): string =>
  count < 1e6 ? `${Math.max(1, Math.round(count / 1e3))} kB` : `${(count / 1e6).toFixed(1)} MB`;

/** The page around a world: its bars, dialogs, autosave and embed. */
export const shell = {
  // The build puts these into index.html, which shows them without the bundle.
  'start.description': 'Watch, edit and rewind worlds of up to a million cells.',
  'start.noScript':
    'RGBY Cell Life runs in your browser, and needs JavaScript. In a sandboxed frame, it needs "allow-scripts allow-same-origin".',
  'start.cannotStart': 'RGBY Cell Life cannot start',
  'start.tooOld': `This browser is too old. ${BROWSERS}`,
  'start.noWasm':
    'WebAssembly is switched off in this browser, perhaps by Lockdown Mode or another security setting. Allow it for this site, and reload.',
  'start.noSimd': `This browser, or this processor, is too old for WebAssembly SIMD. ${BROWSERS}`,
  'start.sandbox':
    'It is in a sandbox that does not let it load its own scripts. Add "allow-same-origin" to the sandbox attribute of the frame.',
  'start.fromFile':
    'This file needs a web server, such as "rgby serve" or "npm start". Or open one-file.html, which needs none. It is in the folder of the built page.',
  'start.cutOff': `This file is cut off, or this browser is too old to read it. Download it again. ${BROWSERS}`,
  'start.notLoaded': `Its script did not load, or this browser is too old to read it. Try reloading. ${BROWSERS}`,

  'world.cells': 'Cell Life',
  'world.battle': 'Calabash Battle',
  'world.snake': 'Snake',

  'page.product': 'RGBY Cell Life',
  'page.title': (title: string, world: string) => `${title} · RGBY ${world}`,
  'page.worlds': 'Worlds',
  'page.undo': 'Undo',
  'page.redo': 'Redo',
  'page.save': 'Save',
  'page.saveHint': 'Download this world with its history',
  'page.saving': 'Saving',
  'page.openFile': 'Open file',
  'page.openFileHint': 'A scene, answers, an image or a session. Dropping and pasting work too',
  'page.more': 'More',
  'page.tools': 'Tools',
  'page.panel': 'Panel',
  'page.actions': 'Actions',
  'page.sidePanel': 'Side panel',
  'page.sidePanelHint': 'Side panel (\\)',
  'page.bug': (detail: string) => `Something went wrong: ${detail}`,
  'page.noCanvas': 'Something went wrong: This browser cannot draw on a canvas.',
  'page.notFetched': (name: Phrase) =>
    `${name} could not be fetched. Check the connection, and reload the page if it fails again.`,

  'field.outOfRange': (label: string, range: { isWhole: boolean; min?: number; max?: number }) => {
    const lower = range.min === undefined ? '' : ` from ${range.min}`;
    const upper = range.max === undefined ? '' : ` up to ${range.max}`;
    return `${label} must be ${range.isWhole ? 'a whole number' : 'a number'}${lower}${upper}.`;
  },
  'field.cannotBe': (label: string, quoted: string, advice: Phrase) =>
    `${label} cannot be ${quoted}. ${advice}`,

  'tray.name': 'Messages',
  'tray.dismiss': 'Dismiss',
  'tray.progress': 'Opening',

  'time.play': 'Play',
  'time.pause': 'Pause',
  'time.tick': 'Tick',
  'time.step': 'Step',
  'time.stepHint': 'Step (.)',
  'time.stepBack': 'Step back',
  'time.stepBackHint': 'Step back (,)',
  'time.fullSpeed': 'Full speed',
  'time.fullSpeedHint': 'As fast as this machine goes',
  'time.pace': 'Pace',
  'time.realTime': 'Real time',
  'time.noLimit': 'No limit',
  'time.goToTick': 'Go to tick',
  'time.goTo': 'Go to',
  'time.timeline': 'Timeline',
  'time.seeking': 'Seeking',
  'time.goingTo': (tick: number) => `Going to ${figure(tick)}`,
  'time.laterTicksSetAside': 'The later ticks were set aside. Undo brings them back.',
  'time.wentToEdit': (action: 'undo' | 'redo', tick: number, isBack: boolean) =>
    `${capitalised(action)} went ${isBack ? 'back' : 'forward'} to tick ${figure(tick)}, where that edit was made.`,
  'time.stoppedBeforeEdit': (tick: number) =>
    `Stopped before your last edit. Go to tick ${figure(tick)} to see it.`,

  'player.cannotSteerReplay':
    'A replay cannot be steered as it runs. Take over here (T) to play on.',
  'player.realTime': 'A game played by hand starts in real time.',

  'gauge.tickRate': 'Simulation rate',
  'gauge.frameRate': 'Frame rate',
  'gauge.threads': 'Threads',
  'gauge.ticksPerSecond': (rate: string) => `${rate} ticks/s`,
  'gauge.framesPerSecond': (rate: string) => `${rate} frames/s`,
  'threads.count': (count: number) => counted(count, 'thread'),
  'threads.noSharedMemory': (count: number) => `${counted(count, 'thread')} (no shared memory)`,
  'threads.noSharedMemory.reason': `This browser has no shared memory, so the page runs on one thread. ${ONLY_SLOWER}`,
  'threads.notIsolated': (count: number) => `${counted(count, 'thread')} (not isolated)`,
  'threads.notIsolated.reason': `This page is not cross-origin isolated, so it runs on one thread. ${ONLY_SLOWER}`,
  'activity.frozen': 'Frozen',
  'activity.frozen.hint': 'Nothing will move or change until you edit it',
  'activity.over': 'Ended',
  'activity.over.hint': 'Go back in time to play on',
  'activity.cycling': 'Cycling',
  'activity.cycling.hint': (period: number) =>
    `It repeats itself every ${figure(period)} ticks, until you edit it`,

  'keys.title': 'Keys',
  'keys.hint': 'Keys (?)',
  'keys.everyWorld': 'Every world',
  'keys.space': 'Space',
  'keys.escape': 'Esc',
  'keys.playOrPause': 'Play or pause',
  'keys.step': 'One tick forward',
  'keys.stepBack': 'One tick back',
  'keys.faster': 'Faster',
  'keys.slower': 'Slower',
  'keys.goToStart': 'Go to the beginning',
  'keys.goToEnd': 'Go to the furthest tick',
  'keys.openFile': 'Open a file',
  'keys.togglePanel': 'Show or hide the side panel',
  'keys.showKeys': 'This list',
  /** `{0}` is the link. */
  'keys.libraries': 'This page includes open-source libraries: {0}.',
  'keys.librariesLink': 'their notices',

  'share.title': 'Share',
  'share.start': 'Where the link starts',
  'share.link': 'Link address',
  'share.copy': 'Copy',
  'share.forPage': 'For a blog or a course page',
  'share.html': 'HTML to embed',
  'share.copyHtml': 'Copy HTML',
  'share.nothingUploaded': 'Nothing is uploaded.',
  'share.copied': 'Copied to the clipboard.',
  'share.notCopied': 'The browser keeps its clipboard closed: copy the selected text.',
  'share.local':
    'This page runs on your own computer, so others cannot follow the link or see the frame. They can paste the link into their own copy. To publish it, put the page on a web server.',

  'embed.restart': 'Restart',
  'embed.fit': 'Fit',
  'embed.done': 'Done',
  'embed.fullPage': 'Open the full page',

  'open.drop': 'Drop to open',
  'open.pastedText': 'Pasted text',
  'open.reading': (file: string) => `Reading ${file}`,
  'open.opening': (title: string) => `Opening ${title}`,
  'open.unknownFile': (file: string) => `${file} is not a kind of file that this page opens.`,
  'open.unknownWorld': (name: string, known: string[]) =>
    `There is no world called “${name}”; the worlds are ${known.join(', ')}.`,
  'open.badSpeed': (text: string, paces: number[]) =>
    `The link's speed is “${text}”; expected full or one of ${paces.join(', ')}.`,
  'open.confirmLoss': (title: string) =>
    `“${title}” could not be saved as it now is. Go on, and risk your latest work?`,
  'open.restored': 'Restored from the autosave.',
  'open.stepGone': 'The world that was open here is no longer stored.',
  'open.autosaveGone': (title: string) =>
    `The autosave of “${title}” is no longer in this browser's storage.`,
  'open.attachmentUnreadable': (title: string) =>
    `Any answers that were stored with “${title}” cannot be read.`,

  'autosave.makeRoom': 'Make room',
  'autosave.failed': (reason: Phrase) =>
    `Autosave failed. ${reason} ${UNTOUCHED} Use Save to keep newer work.`,
  'autosave.refused': (isFull: boolean) =>
    `Autosave failed: ${storageFault(isFull)}. ${UNTOUCHED} ${isFull ? 'Make room in Recent work, or use' : 'Use'} Save to keep newer work.`,
  'autosave.attachmentTooLarge': (file: string, megabytes: number) =>
    `${file} and its results will not outlast a reload: the file is larger than ${megabytes} MB.`,
  'autosave.attachmentRefused': (file: string, isFull: boolean) =>
    `${file} and its results will not outlast a reload: ${storageFault(isFull)}.`,
  'autosave.attachmentNotRemoved': (isFull: boolean) =>
    `What was forgotten may come back after a reload: ${storageFault(isFull)}.`,

  'recent.title': 'Recent work',
  'recent.empty':
    'Nothing yet. A world that you open or edit is kept here when another takes its place.',
  'recent.intro': 'Kept in this browser until you delete them. Save keeps a world as a file.',
  'recent.search': 'Search',
  'recent.order': 'Order',
  'recent.newest': 'Newest',
  'recent.largest': 'Largest',
  'recent.tick': (tick: number) => `tick ${figure(tick)}`,
  'recent.bytes': bytes,
  'recent.edited': 'Edited',
  'recent.answers': 'Answers',
  'recent.inAnotherTab': 'Open in another tab',
  'recent.onlyInTab': 'Only in this tab',
  'recent.rename': 'Rename',
  'recent.name': 'Name',
  'recent.delete': 'Delete',
  'recent.deletedRow': 'Deleted',
  'recent.deleted': (title: string) => `Deleted “${title}”.`,
  'recent.putBack': 'Put it back',
  'recent.openElsewhere': (title: string) => `“${title}” is open in another tab.`,
  'recent.total': (found: number, count: number, foundBytes: number) => {
    const all = countedInFigures(count, 'world');
    const worlds = found < count ? `${figure(found)} of ${all}` : all;
    return found > 0 ? `${worlds}, ${bytes(foundBytes)}` : worlds;
  },
  'recent.full': 'Storage is full. Delete worlds to make room.',
  'recent.stillFull': 'Storage is still full.',
  'recent.kept': (title: string) => `“${title}” is kept in Recent work.`,
  'recent.editsKept': (title: string) => `Your edits to “${title}” are kept in Recent work.`,
  'recent.notKept': (title: string, isFull: boolean) =>
    `This browser could not store “${title}” as you left it. Get your edits back and Save them${isFull ? ', or make room in Recent work,' : ''} before you close this tab.`,
  'recent.getBack': 'Get them back',

  // The first two are causes, for the three that follow.
  'worker.notLoaded': 'its script could not be loaded',
  'worker.shutDown': 'it was shut down',
  'worker.died': (cause: Phrase) => `The simulation stopped: ${cause}.`,
  'worker.restored': (cause: Phrase) =>
    `${workerStopped(cause)} The world has been restored with its edits, and is paused.`,
  'worker.notRestored': (cause: Phrase, reason: Phrase) =>
    `${workerStopped(cause)} ${reason} Reload the page to go back to the last autosave.`,
  'worker.keepsStopping': 'It keeps stopping.',
  'worker.notYetOpen': 'The world had not finished opening.',
  'worker.restoring': 'Restoring the world',
  /** Stands for a file's name, if the world cannot be restored from that save. */
  'worker.lastSave': 'The last save',
};
