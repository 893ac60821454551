/** Writes the library's declarations: those that src/index.ts reaches, and none of the engine's. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';

const program = ts.createProgram(['src/index.ts'], {
  target: ts.ScriptTarget.ES2023,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ['lib.es2023.d.ts'],
  strict: true,
  declaration: true,
  stripInternal: true,
  emitDeclarationOnly: true,
  // `npm run typecheck` does the checking.
  noCheck: true,
});

const modules = new Set(['index']);

for (const module of modules) {
  program.emit(program.getSourceFile(`src/${module}.ts`), (_, text) => {
    const folder = posix.dirname(module);
    const declarations = text.replace(/(['"])([.#][\w./-]+)\.ts\1/g, (_, quote, path) => {
      const imported = path.startsWith('#') ? path.slice(1) : posix.join(folder, path);
      modules.add(imported);
      return `${quote}${posix.relative(folder, imported).replace(/^(?!\.)/, './')}.js${quote}`;
    });
    const target = `dist/library/${module}.d.ts`;
    mkdirSync(posix.dirname(target), { recursive: true });
    writeFileSync(target, declarations);
  });
}
