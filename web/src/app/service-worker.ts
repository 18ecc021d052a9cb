// Lets the page open with no network. It answers for the page's address and its files, and leaves
// every other request alone. The server's page wins whenever there is one, so an upgrade shows at
// the next visit, and so does another program that now has this address.

import { PrecacheController } from "workbox-precaching";

declare const self: ServiceWorkerGlobalScope;
/** build.js fills this in: a hash of the page, and the files that the page names. */
declare const RELEASE: { hash: string; files: string[] };

const HOME = new URL("./", location.href).href;
const CACHE = `kingcell ${HOME}`;
/** Every release's page has this. */
const OUR_PAGE = 'name="application-name" content="KingCell"';
/** What a proxy answers while the service behind it is down. */
const OUTAGES = [502, 503, 504];
/** A network that has given no page by then counts as down. */
const PATIENCE_MS = 4000;

const files = new PrecacheController({ cacheName: CACHE, plugins: [{ cacheWillUpdate }] });
files.precache([
  { url: HOME, revision: RELEASE.hash },
  ...RELEASE.files.map((url) => ({ url, revision: null })),
]);

// An open page has all of its code already, so a new release need not wait for it to close.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate" && url.split(/[?#]/)[0] === HOME) {
    event.respondWith(openPage(event));
  } else if (mode !== "navigate" && url !== HOME && files.getCacheKeyForURL(url)) {
    event.respondWith(files.matchPrecache(url).then((kept) => kept ?? fetch(event.request)));
  }
});

async function openPage(event: FetchEvent) {
  const served = fetch(event.request);
  event.waitUntil(served.then(retireIfReplaced, () => {}));
  const answer = await Promise.race([
    served.catch(() => {}),
    new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (answer && !OUTAGES.includes(answer.status)) return answer;
  return (await files.matchPrecache(HOME)) ?? served;
}

/**
 * A browser keeps a worker whose script is gone, so it has to leave by itself. To leave by mistake,
 * as for a sign-in page, costs nothing: the game's page registers it again.
 */
async function retireIfReplaced(response: Response) {
  const isTrouble = response.status >= 500 || response.status === 429;
  if (isTrouble || (await response.clone().text()).includes(OUR_PAGE)) return;
  await Promise.all([self.registration.unregister(), caches.delete(CACHE)]);
}

/**
 * During an upgrade, another replica may give its own release's page. Refusing that fails the
 * install, which the browser tries again at the next visit.
 */
async function cacheWillUpdate({ request, response }: { request: Request; response: Response }) {
  if (!response.ok || response.redirected) return null;
  if (request.url !== HOME) return response;
  const page = await response.clone().text();
  return RELEASE.files.every((file) => page.includes(file)) ? response : null;
}
