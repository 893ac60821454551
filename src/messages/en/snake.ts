import { counted, countedInFigures, figure } from './grammar.ts';

type Board = Record<'width' | 'height', number>;
type Limits = Record<'min' | 'max', number>;
type Direction = 'up' | 'down' | 'left' | 'right';

const STATES = {
  playing: 'unfinished',
  won: 'won',
  'hit-wall': 'game over',
  'hit-body': 'game over',
};

const eaten = (apples: number, steps: number): string =>
  `${countedInFigures(apples, 'apple')} in ${countedInFigures(steps, 'step')}`;
const steer = (isTouch: boolean): string => (isTouch ? 'Swipe' : 'Press an arrow key or W A S D');

/** Snake, on the page and in the command. */
export const snake = {
  // The bars and the keys.
  'snake.title': (width: number, height: number) => `Snake ${width} × ${height}`,
  'snake.size': ({ width, height }: Board, score: number) => `${width} × ${height}, score ${score}`,
  'snake.picture': 'The snake on its board',
  'snake.start': 'Start',
  'snake.score': 'Score',
  'snake.best': 'Best',
  'snake.autopilot': 'Autopilot',
  'snake.autopilotHint': 'Let the snake steer itself (P)',
  'snake.save': 'Save game',
  'snake.saveHint': 'Pause, and keep this game in the browser',
  'snake.reload': 'Reload',
  'snake.reloadHint': 'Go back to the game that was last saved',
  'snake.turn': (way: Direction) => `Turn ${way}`,
  'snake.autopilotKey': 'Autopilot on or off',

  // The banner, and a video's caption.
  'snake.ready': 'Ready',
  'snake.readyAdvice': (isTouch: boolean) => `${steer(isTouch)} to set off.`,
  'snake.paused': 'Paused',
  'snake.pausedAdvice': (isTouch: boolean) => `${steer(isTouch)} to go on.`,
  'snake.watching': 'On autopilot',
  'snake.watchingAdvice': (isTouch: boolean) => `${steer(isTouch)} to take over.`,
  'snake.replayAdvice': 'Steer, or take over, to play on from this step.',
  'snake.outcome.won': 'The board is full. You win!',
  'snake.outcome.hit-wall': 'Game over: you hit the wall',
  'snake.outcome.hit-body': 'Game over: you bit yourself',
  'snake.result': (apples: number, steps: number) => `${eaten(apples, steps)}.`,
  'snake.newGame': 'New game',
  'snake.watchAgain': 'Watch again',
  'snake.videoResult': eaten,
  'snake.videoScore': (score: number, isAssisted: boolean) =>
    `Score ${figure(score)}${isAssisted ? ', with autopilot' : ''}`,
  'snake.videoProviso': 'at the snake’s present pace and if the game lasts',

  // The side panel.
  'snake.thisGame': 'This game',
  'snake.filled': 'Board filled',
  'snake.length': 'Length',
  'snake.squares': (length: number, area: number) => `${length} of ${area} squares`,
  'snake.pace': 'Pace',
  'snake.stepsPerSecond': (steps: number) => `${steps.toFixed(1)} steps a second`,
  'snake.noBestFromFile': 'This game came from a file, so it sets no best score.',
  'snake.noBestAssisted': 'The autopilot has helped, so this game sets no best score.',
  'snake.board': 'Board',
  'snake.commonSizes': 'Common sizes',
  'snake.small': 'Small',
  'snake.classic': 'Classic',
  'snake.wide': 'Wide',
  'snake.huge': 'Huge',
  'snake.width': 'Width',
  'snake.height': 'Height',
  'snake.sizeNote': 'Choosing a size begins a new game.',
  'snake.howItGoes': 'How it goes',
  'snake.rules':
    'Each apple makes the snake longer and faster. Keep clear of the walls and your own body, and fill the board to win.',
  'snake.tryAgain': 'Drag the timeline back to any step, and take over there to try again.',

  // Save game and Reload.
  'snake.savedGame': 'The saved game',
  'snake.saved': 'Game saved in this browser.',
  'snake.reloaded': 'Saved game reloaded.',
  'snake.notSaved': "The game was not saved: this browser's storage is full or switched off.",
  'snake.noStorage': "There is no game to reload: this browser's storage cannot be read.",
  'snake.nothingSaved': 'There is no saved game in this browser yet.',
  'snake.saveDamaged': 'The saved game is damaged.',
  'snake.replaceTitle': 'Replace the saved game?',
  'snake.onlyOneSave': 'This browser keeps one saved game.',
  'snake.savedOne': 'Saved game',
  'snake.summary': (game: Board & { score: number; outcome: keyof typeof STATES }, steps: number) =>
    `${eaten(game.score, steps)} on ${game.width} × ${game.height}, ${STATES[game.outcome]}`,
  'snake.unreadable': 'Cannot be read',
  'snake.keepSave': 'Keep the saved game',
  'snake.replaceSave': 'Replace it',

  // Refusals and warnings.
  'snake.notABoardSize': (quoted: string, { min, max }: Limits) =>
    `${quoted} is not a board size. Write it like 20x12, with each side from ${min} to ${max}.`,
  'snake.impossibleBoard': (width: number, height: number, { min, max }: Limits) =>
    `A board of ${width} × ${height} is not possible. Each side must be a whole number from ${min} to ${max}.`,
  'snake.wrongSeed': 'The seed must be a whole number, 0 or more.',
  'snake.noPromise':
    'No loop covers a board with two odd sides, so a win by the autopilot is not promised.',
  'snake.isOver': 'The game is over.',
  'snake.alreadyHeading': (way: Direction) => `The snake is already heading ${way}.`,
  'snake.cannotReverse': 'The snake cannot reverse.',
  'snake.turnsWaiting': 'Two turns are already waiting.',
  'snake.keyInReplay': 'P leaves a replay alone. Use Autopilot to switch from here.',

  // Causes for `damage.found`.
  'snake.damaged.squares': 'its squares do not make up the board',
  'snake.damaged.random': 'its random numbers are wrong',
  'snake.damaged.turn': 'it holds a turn that the snake cannot take',
  'snake.damaged.short': 'the snake is too short',
  'snake.damaged.pieces': 'the snake is in pieces',
  'snake.damaged.heading': 'the snake does not face the way it came',
  'snake.damaged.tail': 'the tail has jumped',
  'snake.damaged.win': 'only a full board is a win',
  'snake.damaged.food': 'the food is not on a free square',

  // rgby snake
  'snake.help': 'play Snake on autopilot',
  'snake.help.runs': 'the number of games',
  'snake.help.size': 'the board, in squares',
  'snake.playing': 'Playing',
  'snake.trials': (wins: number, runs: number, { width, height }: Board, meanSteps: number) =>
    `Won ${wins} of ${counted(runs, 'game')} on ${width}x${height}, in ${figure(meanSteps)} steps a game.`,
};
