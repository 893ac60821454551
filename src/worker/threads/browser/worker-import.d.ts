/**
 * A worker whose script Vite builds into the script that starts it. Helpers and replacement workers
 * start long after the page has loaded, when there may be no network to fetch a script from.
 */
declare module '*?worker&inline' {
  const InlineWorker: new (options: { name: string }) => Worker;
  export default InlineWorker;
}
