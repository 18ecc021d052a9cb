/** build.js fills this in: a hash of the page, and the files that the page names. */
declare const RELEASE: { hash: string; files: string[] };
