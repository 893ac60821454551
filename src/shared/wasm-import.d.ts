/** An AssemblyScript entry file, compiled to WebAssembly by scripts/kernel-plugin.ts, in base64. */
declare module '*.ts?wasm' {
  const base64: string;
  export default base64;
}
