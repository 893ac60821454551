import { readFileSync } from 'node:fs';
import { build, type Plugin } from 'vite';
import { NOTICES_ID, ONE_FILE_NAME, SCRIPT_ID } from '#shared/one-file.ts';
import { NOTICES } from './notices-plugin.js';

const LOGO = 'src/ui/logo.svg';

/** Adds the build of `--mode one-file` to the page's folder. */
export function alsoOneFile(): Plugin {
  return {
    name: 'also-one-file',
    apply: 'build',
    async generateBundle() {
      const built = await build({ mode: 'one-file', logLevel: 'warn', build: { write: false } });
      const page = 'output' in built ? built.output.at(0) : undefined;
      if (page?.type !== 'asset') return this.error('The build did not give one file.');
      this.emitFile({ type: 'asset', fileName: ONE_FILE_NAME, source: page.source });
    },
  };
}

/**
 * Puts all of a build into its HTML. The script also gets the text before and after itself, as
 * `AROUND_SCRIPT`, so that the page can write a clean copy whatever has happened to its document.
 */
export function intoOneFile(): Plugin {
  return {
    name: 'into-one-file',
    enforce: 'post',
    transformIndexHtml: {
      // Vite would leave an icon in a file of its own.
      order: 'pre',
      handler(html) {
        const svg = encodeURIComponent(readFileSync(LOGO, 'utf8'));
        return html.replace(`/${LOGO}`, `data:image/svg+xml,${svg}`);
      },
    },
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        /** Removes the file whose name has this ending, and returns its text. */
        const take = (ending: string): string => {
          const name = Object.keys(bundle).find((each) => each.endsWith(ending));
          if (!name) return this.error(`The build has no ${ending}.`);
          const file = bundle[name];
          Reflect.deleteProperty(bundle, name);
          return Buffer.from(file.type === 'chunk' ? file.code : file.source).toString();
        };
        const [html, css, code, notices] = ['.html', '.css', '.js', NOTICES.fileName].map(take);
        const left = Object.keys(bundle);
        if (left.length > 0) this.error(`Not in the one file: ${left.join(', ')}.`);

        const around = textAroundScript(html, css, notices);
        const script = escapeScript(`const AROUND_SCRIPT = ${JSON.stringify(around)};\n${code}`);
        this.emitFile({ type: 'asset', fileName: ONE_FILE_NAME, source: around.join(script) });
      },
    },
  };
}

/** The script comes last, so that a file which is cut off inside it can still say so. */
function textAroundScript(html: string, css: string, notices: string): string[] {
  const [start, end] = html
    .replace(/\s*<(link|script) [^>]*(href|src)="\.\/[^>]*>(<\/script>)?/g, '')
    .replace('</head>', () => `<style>${css}</style></head>`)
    .split('</body>');
  const licences = `${readFileSync('LICENSE', 'utf8')}\n${notices}`;
  const escaped = licences.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return [
    `${start}<pre id="${NOTICES_ID}" hidden>${escaped}</pre>\n<script id="${SCRIPT_ID}" type="module">`,
    `</script>\n</body>${end}`,
  ];
}

/** Either of these would change where the HTML parser ends the script. */
function escapeScript(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, '\\x3c');
}
