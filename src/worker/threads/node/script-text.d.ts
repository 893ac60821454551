/** A thread's whole script, as text. See scripts/script-text-plugin.js. */
declare module '*?script-text' {
  const text: string;
  export default text;
}
