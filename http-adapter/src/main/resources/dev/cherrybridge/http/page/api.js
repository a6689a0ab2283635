// The HTTP API, found beside this file so that the page works under any context path.
const BASE = new URL('../api/', import.meta.url);
const TIMEOUT_MS = 10_000;
const RECONNECT_MS = 2_000;

export class ApiError extends Error {
  /** `code` is the API's error code, or `timeout` or `network`. */
  constructor(code, detail = '') {
    super(detail);
    this.code = code;
  }
}

async function request(method, path, body) {
  let response;
  let answer;
  const raw = body instanceof Blob;
  try {
    response = await fetch(new URL(path, BASE), {
      method,
      headers: body && !raw ? { 'Content-Type': 'application/json' } : {},
      body: raw ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = response.status === 204 ? undefined : await response.json();
  } catch (error) {
    throw new ApiError(error.name === 'TimeoutError' ? 'timeout' : 'network');
  }
  if (!response.ok) throw new ApiError(answer.error, answer.message);
  return answer;
}

const device = (id) => `devices/${encodeURIComponent(id)}`;

export const api = {
  devices: () => request('GET', 'devices'),
  editDevice: (id, changes) => request('PATCH', device(id), changes),
  removeDevice: (id) => request('DELETE', device(id)),
  forget: (id, host) => request('POST', `${device(id)}/forget`, { hosts: [host] }),
  remember: (id, host) => request('POST', `${device(id)}/remember`, { hosts: [host] }),
  pair: (payload, name) => request('POST', 'pair', { payload, name }),
  pairByImage: (image, name) => request('POST', `pair/image?${new URLSearchParams(name && { name })}`, image),
  scope: () => request('GET', 'scope'),
  saveScope: (scope) => request('PUT', 'scope', scope),
  addWorkspace: (path) => request('POST', 'workspaces', { path }),
  removeWorkspace: (id) => request('DELETE', `workspaces/${encodeURIComponent(id)}`),
  diagnostics: () => request('GET', 'diagnostics'),
};

/** Wraps a fetch so that an answer which a newer call has overtaken is dropped. */
export function latestOnly(fetchValue, onValue, onError) {
  let latest = 0;
  return async () => {
    const mine = ++latest;
    await fetchValue().then(
      (value) => mine === latest && onValue(value),
      (error) => mine === latest && onError(error),
    );
  };
}

/** The server's events. It reconnects by itself, also after a refusal, where an EventSource would give up. */
export class EventFeed {
  #source;
  #opened = new EventTarget();

  start(listener) {
    const source = new EventSource(new URL('events', BASE));
    this.#source = source;
    source.onopen = () => {
      listener.onOpen();
      this.#opened.dispatchEvent(new Event('open'));
    };
    source.onerror = async () => {
      source.close();
      // An EventSource does not tell why it failed; an ordinary request does.
      listener.onLost(await api.scope().then(() => undefined, (error) => error));
      setTimeout(() => this.start(listener), RECONNECT_MS);
    };
    for (const [name, handle] of Object.entries(listener.events)) {
      source.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
  }

  /** Resolves once frames can arrive, and gives up like a request. */
  async whenOpen() {
    if (this.#source.readyState === EventSource.OPEN) return;
    await new Promise((resolve, reject) => {
      this.#opened.addEventListener('open', resolve, { once: true });
      setTimeout(() => reject(new ApiError('network')), TIMEOUT_MS);
    });
  }
}
