/** The cloud is about to take this machine. `inMs` is how long it has left, where the notice says. */
export interface Notice {
  inMs: number | undefined;
}

export interface MetadataRequest {
  method?: 'PUT';
  headers: Record<string, string>;
  timeoutMs?: number;
  /** Statuses other than 200 that are valid answers. Any other status throws. */
  otherStatuses?: number[];
}

export interface MetadataResponse {
  status: number;
  headers: Headers;
  text: string;
}

export type FetchMetadata = (path: string, request: MetadataRequest) => Promise<MetadataResponse>;

/**
 * How one cloud announces a reclaim. The function that this returns polls once, and throws if it cannot tell whether
 * there is a notice.
 */
export type NoticeSource = (fetchMetadata: FetchMetadata) => () => Promise<Notice | undefined>;

export function metadataService(address: string, stopped: AbortSignal): FetchMetadata {
  return async (path, { method = 'GET', headers, timeoutMs = 2000, otherStatuses = [] }) => {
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
      if (status !== 200 && !otherStatuses.includes(status)) throw new Error(`${path} answered ${status}`);
      return { status, headers: response.headers, text };
    } finally {
      clearTimeout(timer);
      stopped.removeEventListener('abort', abort);
    }
  };
}

/** The time until `instant`, by the service's own clock if it gives one, since this machine's may be wrong. */
export function timeUntil(instant: unknown, answer: MetadataResponse): number | undefined {
  // The Date header is cut to the second, so the moment of the answer may be up to a second later.
  const answeredAt = Date.parse(answer.headers.get('date') ?? '') + 1000 || Date.now();
  const left = Date.parse(String(instant)) - answeredAt;
  return Number.isNaN(left) ? undefined : left;
}
