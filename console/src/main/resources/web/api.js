/** The parameters in the address, which every field with a name keeps up to date. */
export const asked = new URLSearchParams(location.search);

/** The service answered with an error. */
export class Refused extends Error {}

/** The service cannot tell just now. */
export class Unavailable extends Refused {}

/** The service no longer takes the password that the browser has. */
export class SignedOut extends Refused {}

/** The service does not know the subject. */
export class Unknown extends Refused {}

/**
 * @param {string} path
 * @param {Record<string, string>} parameters
 */
export const url = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

const REFUSALS = new Map([
  [404, Unknown],
  [503, Unavailable],
]);

/** With these statuses a proxy says that the service did not answer. */
const NO_ANSWER = [502, 504];

/** What the service cannot read in Kafka, as its latest answer told. @type {string[]} */
export let unreadable = [];

/**
 * Throws a `Refused` if the service answers with an error, and any other error if it does not answer.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options) {
  const response = await fetch(new URL(path, location.origin + location.pathname), {
    headers: { "Content-Type": "application/json", "X-Requested-With": "fetch" },
    ...options,
  });
  if (response.ok) return response;
  unreadable = [];
  if (response.status === 401) throw new SignedOut("AmpWatch no longer takes the password: reload to sign in again");
  if (NO_ANSWER.includes(response.status)) throw new Error(`HTTP ${response.status}`);
  const answer = await response.json().catch(() => ({}));
  unreadable = answer.unreadable ?? [];
  const Refusal = REFUSALS.get(response.status) ?? Refused;
  throw new Refusal(answer.error ?? answer.title ?? `the request failed with HTTP ${response.status}`);
}

/**
 * @template T
 * @param {string} path under api/
 * @param {string} [method]
 * @param {object} [body]
 * @returns {Promise<T & import("./types").Answer>}
 */
export async function api(path, method = "GET", body = undefined) {
  const options = { method, body: body ? JSON.stringify(body) : null, signal: AbortSignal.timeout(10_000) };
  const answer = await (await request(`api/${path}`, options)).json();
  unreadable = answer.unreadable ?? [];
  return answer;
}

const KEPT_MILLIS = 10_000;
let kept = { key: "", at: 0, answer: /** @type {unknown} */ (undefined) };

/**
 * Like `api`, for the one answer of a page that is large and changes slowly. It is fetched every ten seconds.
 * @template T
 * @param {string} path
 * @param {string} [version] a change of it fetches the answer at once
 * @returns {Promise<T & import("./types").Answer>}
 */
export async function recent(path, version = "") {
  const key = `${path} ${version}`;
  if (kept.key !== key || performance.now() - kept.at > KEPT_MILLIS) {
    kept = { key, answer: await api(path), at: performance.now() };
  }
  return /** @type {T & import("./types").Answer} */ (kept.answer);
}

/** For a part of a page whose failure must not hide the rest. It gives the refusal in place of the answer. @param {unknown} failure */
export function refusal(failure) {
  if (failure instanceof Refused && !(failure instanceof SignedOut)) return failure;
  throw failure;
}

/** Makes the page fetch its figures again at once. */
export const refresh = () => dispatchEvent(new Event("refresh"));
