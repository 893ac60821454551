import { counted } from './grammar.ts';

/** The whole page as one HTML file: `rgby export`, Export > Web page, and the file itself. */
export const oneFile = {
  'oneFile.about': 'write the page as one HTML file that needs no server',
  'oneFile.file': 'a scene, a saved session or a roster to open on (default: the gallery)',
  'oneFile.title': "the world's name in the page (default: the name of FILE)",
  'oneFile.needsWorld': (option: string) => `${option} is about a world, so it needs a FILE`,
  'oneFile.ruleIsForScenes': (file: string) => `--rule is only for a scene, and ${file} is not one`,

  'oneFile.menuItem': 'Web page',
  'oneFile.writing': 'Writing the web page',
  'oneFile.build': 'The web page',
  'oneFile.damaged':
    'The world in this file is cut off or damaged. Download the file again, or ask for a new copy.',
  'oneFile.share':
    'This page is a file, so the link is no web address. Others can paste it into their own copy of the page. To send the page with the world, choose Export, then Web page.',
  'threads.oneFile': (count: number) => counted(count, 'thread'),
  'threads.oneFile.reason': 'As one file, the page runs on one thread. Results are the same.',
};
