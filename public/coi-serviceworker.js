/**
 * Some visitors have a service worker of this name that isolates every page in the folder, the
 * host's own too. A browser looks for a new version on a visit to any of those pages, and keeps the
 * one it has if the file is gone. So this one stays, to take its place and uninstall itself.
 */
addEventListener('install', () => self.skipWaiting());
addEventListener('activate', (event) => event.waitUntil(self.registration.unregister()));
