/** The cloud is about to take this machine. `inMs` is how long it has left, where the notice says. */
export interface Notice {
  inMs: number | undefined;
}

export interface Question {
  method?: 'PUT';
  headers: Record<string, string>;
  timeoutMs?: number;
  /** Statuses other than 200 that mean something. */
  also?: number[];
}

export interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

export type Ask = (path: string, question: Question) => Promise<Answer>;

/** One cloud's way of warning. The function that it returns looks once, and throws if it cannot tell. */
export type NoticeSource = (ask: Ask) => () => Promise<Notice | undefined>;

export function metadataService(address: string, stopped: AbortSignal): Ask {
  return async (path, { method = 'GET', headers, timeoutMs = 2000, also = [] }) => {
    // Not AbortSignal.any: on Node 20 each such signal is kept for as long as `stopped` lives.
    const request = new AbortController();
    const abort = () => request.abort(new Error(`${path} did not answer`));
    const timer = setTimeout(abort, timeoutMs);
    stopped.addEventListener('abort', abort);
    try {
      const response = await fetch(new URL(path, address), {
        method,
        headers,
        redirect: 'error',
        signal: request.signal,
      });
      const { status } = response;
      const text = await response.text();
      if (status !== 200 && !also.includes(status)) throw new Error(`${path} answered ${status}`);
      return { status, headers: response.headers, text };
    } finally {
      clearTimeout(timer);
      stopped.removeEventListener('abort', abort);
    }
  };
}

/** The time until `instant`, by the service's own clock if it gives one, since this machine's may be wrong. */
export function timeUntil(instant: unknown, answer: Answer): number | undefined {
  // The Date header is cut to the second, so the moment of the answer may be up to a second later.
  const answeredAt = Date.parse(answer.headers.get('date') ?? '') + 1000 || Date.now();
  const left = Date.parse(String(instant)) - answeredAt;
  return Number.isNaN(left) ? undefined : left;
}
