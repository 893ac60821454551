/** `offline.json`, which the build writes and the service worker reads. */
export interface OfflineList {
  /** A hash of the whole build. */
  version: string;
  /** The page's first script, by which a page is known to be of this build. */
  script: string;
  /** All that is kept, besides the page. */
  files: string[];
}
