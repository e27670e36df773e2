// Requests to the API. Each change has an Idempotency-Key, so any request can be sent again.

const RETRY_SECONDS = [0.3, 1, 2, 4, 8];
const PATIENCE_SECONDS = 15;

/** A problem document, or the code `offline` if no answer came. */
export class Refusal extends Error {
  constructor({ code = "offline", status = 0, detail, errors = {}, match_id }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { code, status, errors, match_id, retryAfter });
  }

  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export function pause(seconds, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    setTimeout(resolve, seconds * 1000);
    signal?.addEventListener("abort", resolve);
  });
}

/** Waits before a retry, but no longer than the device stays offline. */
async function backOff(seconds, signal) {
  const reconnected = new AbortController();
  const wake = () => reconnected.abort();
  addEventListener("online", wake);
  await pause(seconds, AbortSignal.any([reconnected.signal, signal].filter(Boolean)));
  removeEventListener("online", wake);
}

/** `body` is sent as JSON, and `file` as it is. Give a `key` to retry an earlier call's change. */
export async function request(method, path, more = {}) {
  const { token, body, file, version, key = newKey(), signal, once } = more;
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (version) headers["If-Match"] = String(version);
  if (body) headers["Content-Type"] = "application/json";
  if (method !== "GET") headers["Idempotency-Key"] = key;
  const message = { method, headers, body: body ? JSON.stringify(body) : file, cache: "no-store" };
  for (const seconds of once ? [] : RETRY_SECONDS) {
    try {
      return await send(path, message, signal);
    } catch (refusal) {
      if (!refusal.isPassing || refusal.retryAfter > RETRY_SECONDS.at(-1)) throw refusal;
      await backOff(Math.max(seconds, refusal.retryAfter), signal);
    }
  }
  return send(path, message, signal);
}

async function send(path, message, signal) {
  const limits = [AbortSignal.timeout(PATIENCE_SECONDS * 1000), signal].filter(Boolean);
  let response, answer;
  try {
    response = await fetch(`v1${path}`, { ...message, signal: AbortSignal.any(limits) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refusal({});
  }
  if (!response.ok) throw new Refusal(answer, Number(response.headers.get("Retry-After")));
  return answer;
}

// `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches a laptop.
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
