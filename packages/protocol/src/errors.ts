/** Every error code, with the HTTP status that carries it. Codes are stable; messages are for people. */
export const ERROR_STATUS = {
  invalid_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  /** The id is taken by another spec. */
  conflict: 409,
  /** The action does not apply to the job as it is now. */
  wrong_state: 409,
  exclusive_held: 409,
  /** The team's cap on width or on live jobs leaves no room. */
  over_cap: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  /** Stored data was written by a newer spotbatch. */
  newer_format: 500,
  /** A setting is missing or unsafe. */
  bad_setting: 500,
  /** Redis or the checkpoint store cannot be used right now. */
  unavailable: 503,
  /** Raised by a client: the coordinator did not answer. */
  unreachable: 503,
  /** Raised by a client: its own time limit passed. */
  timeout: 504,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** One fault in an input. `field` is a path such as `backoff.max` or `items[3]`. */
export interface Problem {
  field: string;
  message: string;
}

/** The body of every HTTP answer that is not a success. */
export interface ErrorBody {
  error: { code: ErrorCode; message: string; problems?: Problem[] };
}

export class SpotbatchError extends Error {
  override readonly name = 'SpotbatchError';
  readonly code: ErrorCode;
  readonly problems: Problem[] | undefined;

  constructor(code: ErrorCode, message: string, options: { cause?: unknown; problems?: Problem[] } = {}) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.problems = options.problems;
  }

  toJSON(): ErrorBody {
    return { error: { code: this.code, message: this.message, problems: this.problems } };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
