/** A file's text, which Vite builds into the script that imports it. */
declare module '*?raw' {
  const text: string;
  export default text;
}
