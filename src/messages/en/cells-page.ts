/** Cell Life's tools and panels on the page. */
export const cellsPage = {};
