/** Compiles a binary that the build has put in a script, in base64. */
export function compileWasm(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const binary = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) binary[at] = text.charCodeAt(at);
  return new WebAssembly.Module(binary);
}
