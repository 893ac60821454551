/** Writes the TypeScript through which a compiled kernel is used, from the kernel's own exports. */
import ts from 'typescript';

/**
 * @param {Map<string, string>} sources The kernel's files, with their text.
 * @param {Record<string, Uint8Array>} binaries Its builds, by the name to export each under.
 * @param {WebAssembly.Exports} exports Those of an instance of any one build.
 */
export function writeBindings(sources, binaries, exports) {
  const signatures = signaturesIn(sources);
  const members = Object.entries(exports).flatMap(([name, value]) => {
    if (value instanceof WebAssembly.Memory) return `  ${name}: WebAssembly.Memory;`;
    if (typeof value !== 'function') return [];
    const [signature, ...others] = signatures.get(name) ?? [];
    if (others.length > 0) throw new Error(`Two files of a kernel export a function ${name}.`);
    return `  ${name}: ${signature};`;
  });
  return [
    ...constantsOf(exports),
    `export interface Exports extends WebAssembly.Exports {\n${members.join('\n')}\n}`,
    'export function instantiate(module: WebAssembly.Module, imports?: WebAssembly.Imports) {\n' +
      '  return new WebAssembly.Instance(module, imports).exports as Exports;\n}',
    ...Object.entries(binaries).map(
      ([name, bytes]) => `export const ${name} = '${Buffer.from(bytes).toString('base64')}';`,
    ),
  ].join('\n\n');
}

/**
 * An enum's members arrive as globals called `Enum.member`.
 * @param {WebAssembly.Exports} exports
 */
function constantsOf(exports) {
  /** @type {Record<string, unknown>} */
  const constants = {};
  for (const [path, global] of Object.entries(exports)) {
    if (!(global instanceof WebAssembly.Global)) continue;
    const [name, member] = path.split('.');
    constants[name] = member
      ? { ...Object(constants[name]), [member]: global.value }
      : global.value;
  }
  return Object.entries(constants).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const;`,
  );
}

/**
 * The type that JavaScript sees of each exported function. Whatever crosses is a number, but a
 * `bool` may be passed as a boolean, and comes back as 0 or 1.
 * @param {Map<string, string>} sources
 */
function signaturesIn(sources) {
  /** @type {Map<string, string[]>} */
  const signatures = new Map();
  for (const [file, text] of sources) {
    const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
    for (const declaration of statements.filter(ts.isFunctionDeclaration)) {
      if (!declaration.name || !declaration.getText().startsWith('export ')) continue;
      const parameters = declaration.parameters.map(
        ({ name, type }) =>
          `${name.getText()}: ${type?.getText() === 'bool' ? 'boolean' : 'number'}`,
      );
      const result = { bool: '0 | 1', void: 'void' }[declaration.type?.getText() ?? ''] ?? 'number';
      const name = declaration.name.text;
      signatures.set(name, [
        ...(signatures.get(name) ?? []),
        `(${parameters.join(', ')}) => ${result}`,
      ]);
    }
  }
  return signatures;
}
