// One call to the service, from a client's settings to an answer or a KingCellError.

import type { Client } from "./client.js";
import type { Call } from "./types.js";
import { invalidRequest, KingCellError } from "./error.js";
import { given } from "./input.js";

// Every bundle is served from a folder just under the service's root. The npm package's build
// leaves the script's address out, since there it would be that of someone else's app.
const SCRIPT = import.meta.url;
const DEFAULT_ADDRESS = SCRIPT?.startsWith("http") ? new URL("..", SCRIPT).href : "";
/** A timer that is set for longer goes off at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Parts {
  query?: object;
  /** With one, the request is a POST. */
  body?: object;
  /** An answer that lacks one of these fields is not the service's. */
  expect: string[];
}

/** @param route Under /v1/. */
export async function request<Answer>(
  client: Client,
  route: string,
  { query, expect, ...sent }: Parts,
  { signal }: Call = {},
): Promise<Answer> {
  const { root, key, timeout } = settingsOf(client);
  const search = queryOf({ lang: client.lang, ...query });
  const url = `${root}/v1/${route}?${search}`.replace(/\?$/, "");
  // The service reads JSON whatever the Content-Type, and leaving it unset saves a preflight.
  const options = {
    ...("body" in sent && { method: "POST", body: JSON.stringify(sent.body ?? {}) }),
    ...(key && { headers: { Authorization: `Bearer ${key}` } }),
  };
  const { response, answer } = await fetchJson(url, options, timeout, signal);
  const { ok, status, headers } = response;
  if (ok && expect.every((field) => field in given(answer ?? {}))) return answer;

  const retryAfter = Number(headers.get("Retry-After")) || undefined;
  if (!ok && typeof answer?.code === "string" && typeof answer.detail === "string") {
    const retryable = status >= 500 || status === 408 || status === 429;
    throw new KingCellError(answer.code, answer.detail, {
      ...answer,
      status,
      retryable,
      retryAfter,
    });
  }
  const detail = `${url} answered with status ${status}, but not as KingCell does.`;
  throw new KingCellError("unreachable", detail, { status, retryable: true, retryAfter });
}

/** Fields that have no value are left out. */
export function queryOf(fields: object) {
  return new URLSearchParams(given(fields) as Record<string, string>);
}

/** They are checked at each call, since a caller may change them at any time. */
function settingsOf({ address, key, timeout }: Client) {
  const root = String(address || DEFAULT_ADDRESS)
    .trim()
    .replace(/\/+$/, "");
  // In a browser, an address may be relative to the page.
  const isWhole = /^https?:\/\//i.test(root);
  const isRelative = Boolean(address && globalThis.location) && !/^[\w.-]+:/.test(root);
  if (!isWhole && !isRelative) {
    throw refusal("address", 'must be the service\'s root, such as "https://example.com/kingcell"');
  }
  if (/[^ -~]/.test(String(key).trim())) throw refusal("key", "must be one line of ASCII");
  if (!(timeout > 0)) throw refusal("timeout", "must be a number of milliseconds above 0");
  return { root, key: key && String(key).trim(), timeout };
}

const refusal = (option: string, rule: string): KingCellError =>
  invalidRequest({
    pointer: "",
    code: "invalid_value",
    message: `The client's ${option} ${rule}.`,
  });

/**
 * @param signal If it aborts, this rejects with its reason, as fetch does.
 * @returns No `answer` if it isn't JSON.
 */
async function fetchJson(url: string, options: RequestInit, timeout: number, signal?: AbortSignal) {
  signal?.throwIfAborted();
  // AbortSignal.any would do this, but Safari has it only from 17.4.
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, Math.min(timeout, LONGEST_TIMER_MS));
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { ...options, signal: attempt.signal });
    const answer = await response.json().catch(() => undefined);
    attempt.signal.throwIfAborted();
    return { response, answer };
  } catch (cause) {
    signal?.throwIfAborted();
    const detail = `${url} did not answer${attempt.signal.aborted ? ` within ${timeout} ms` : ""}.`;
    throw new KingCellError("unreachable", detail, { retryable: true, cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
