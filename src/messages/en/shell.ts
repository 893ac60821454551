/** The page around a world: its bars, dialogs, autosave and embed. */
export const shell = {};
