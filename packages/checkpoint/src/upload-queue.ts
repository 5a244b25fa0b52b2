/** An attempt's request to upload one save. An attempt has at most one at a time. */
export interface TurnRequest {
  /** Names the attempt within its worker. */
  attempt: string;
  bytes: number;
  /** The work that is lost unless this save lands. */
  workMs: number;
  /** The time that an attempt which was told to stop has left. Null for any other. */
  leftMs: number | null;
}

export interface TurnReport {
  attempt: string;
  /** What the upload sent, or null if it failed, was abandoned or never began. */
  sentBytes: number | null;
}

/** How an attempt takes turns with the others of its worker. Arguments and answers are JSON. */
export interface UploadTurns {
  /** Resolves when the upload may begin, or once the turn is given back. Asking again updates the request. */
  ask(request: TurnRequest): Promise<void>;
  /** Answers how long one save of each of the worker's attempts would take in all, or null until that is measured. */
  giveBack(report: TurnReport): Promise<number | null>;
  /** The attempt has ended. If its process dies, the dispatcher calls this on its behalf. */
  leave(attempt: string): Promise<void>;
}

const MIB = 1024 * 1024;
/** The link's speed until an upload has measured it. */
const ASSUMED_BYTES_PER_MS = (4 * MIB) / 1000;
/** Uploads run side by side while they fill the link for less than this, so that their requests' latencies overlap. */
const SIDE_BY_SIDE_MS = 1000;
/** An upload this many times the size of another is hardly delayed by it, and would delay it badly. */
const MUCH_LARGER = 8;
/** The time of a smaller upload is mostly latency, and says nothing of the link. */
const MEASURABLE_BYTES = MIB / 4;
/** The weight that earlier uploads keep in the link's speed at each new one. */
const DECAY = 0.75;
/** An upload that takes longer than it should goes on, but no longer holds up the others. */
const OVERDUE = { factor: 2, graceMs: 1000, mostMs: 120_000 };

interface Turn {
  bytes: number;
  /** When the work in this save would have begun, had the work gone on until now. So a save gains rank while it waits. */
  workBeganAt: number;
  deadline: number | undefined;
  state: 'waiting' | 'running' | 'overdue';
  /** The upload's share of the time that it has run. Uploads that run side by side divide the time between them. */
  linkMs: number;
  granted: Promise<void>;
  grant(): void;
  timer?: NodeJS.Timeout;
}

/**
 * Orders the uploads of a whole worker, most work saved per byte first. Uploads that share a slow link all end late,
 * so at a notice none would land where most could.
 */
export class UploadQueue implements UploadTurns {
  readonly #turns = new Map<string, Turn>();
  /** The size of each live attempt's latest save. */
  readonly #sizes = new Map<string, number>();
  #measured: { bytes: number; ms: number } | undefined;
  #sharedAt = 0;

  ask({ attempt, bytes, workMs, leftMs }: TurnRequest): Promise<void> {
    const now = performance.now();
    const turn = this.#turns.get(attempt) ?? newTurn(bytes, now - workMs);
    turn.deadline = leftMs === null ? undefined : now + leftMs;
    this.#turns.set(attempt, turn);
    if (!this.#sizes.has(attempt)) this.#sizes.set(attempt, bytes);
    this.#startNext();
    return turn.granted;
  }

  async giveBack({ attempt, sentBytes }: TurnReport): Promise<number | null> {
    const turn = this.#turns.get(attempt);
    if (turn) {
      this.#shareTime();
      this.#turns.delete(attempt);
      clearTimeout(turn.timer);
      turn.grant();
      if (sentBytes !== null) {
        this.#sizes.set(attempt, sentBytes);
        this.#measure(sentBytes, turn);
      }
      this.#startNext();
    }
    return this.#measured ? sum([...this.#sizes.values()]) / this.#bytesPerMs : null;
  }

  async leave(attempt: string): Promise<void> {
    this.#sizes.delete(attempt);
    await this.giveBack({ attempt, sentBytes: null });
  }

  get #bytesPerMs(): number {
    return this.#measured ? this.#measured.bytes / this.#measured.ms : ASSUMED_BYTES_PER_MS;
  }

  #measure(sentBytes: number, { bytes, linkMs }: Turn): void {
    // A save that left out most of its files as unchanged spent its time on hashing them.
    if (sentBytes < Math.max(MEASURABLE_BYTES, bytes / 2) || linkMs === 0) return;
    const before = this.#measured ?? { bytes: 0, ms: 0 };
    this.#measured = { bytes: DECAY * before.bytes + sentBytes, ms: DECAY * before.ms + linkMs };
  }

  /** Divides the time since the last call between the uploads that ran in it. Call this before an upload starts or ends. */
  #shareTime(): void {
    const now = performance.now();
    const sending = [...this.#turns.values()].filter(
      ({ state, bytes }) => state !== 'waiting' && bytes >= MEASURABLE_BYTES,
    );
    for (const turn of sending) turn.linkMs += (now - this.#sharedAt) / sending.length;
    this.#sharedAt = now;
  }

  /** Last saves that can still land go first, and those that cannot go after all others. */
  #ranked(turns: Turn[]): Turn[] {
    const now = performance.now();
    const urgency = ({ deadline, bytes }: Turn) =>
      deadline === undefined ? 0 : now + bytes / this.#bytesPerMs <= deadline ? 1 : -1;
    const workPerByte = ({ workBeganAt, bytes }: Turn) => (now - workBeganAt) / Math.max(1, bytes);
    return turns.sort((a, b) => urgency(b) - urgency(a) || workPerByte(b) - workPerByte(a));
  }

  #startNext(): void {
    this.#shareTime();
    const turns = [...this.#turns.values()];
    const ahead = turns.filter(({ state }) => state === 'running');
    const room = SIDE_BY_SIDE_MS * Math.max(this.#bytesPerMs, ASSUMED_BYTES_PER_MS);
    for (const turn of this.#ranked(turns.filter(({ state }) => state === 'waiting'))) {
      const bytesAhead = sum(ahead.filter((other) => mustWaitFor(turn, other)).map(({ bytes }) => bytes));
      if (bytesAhead < room) this.#start(turn, bytesAhead);
      ahead.push(turn);
    }
  }

  #start(turn: Turn, bytesBeside: number): void {
    const expectedMs = (turn.bytes + bytesBeside) / this.#bytesPerMs;
    const becomeOverdue = () => {
      turn.state = 'overdue';
      this.#startNext();
    };
    turn.state = 'running';
    turn.timer = setTimeout(
      becomeOverdue,
      Math.min(OVERDUE.factor * expectedMs + OVERDUE.graceMs, OVERDUE.mostMs),
    ).unref();
    turn.grant();
  }
}

/** No save waits for a much larger one. Only a last save waits for much smaller ones: a stream of them may never end. */
function mustWaitFor(turn: Turn, other: Turn): boolean {
  if (other.bytes >= MUCH_LARGER * turn.bytes) return false;
  return turn.deadline !== undefined || MUCH_LARGER * other.bytes > turn.bytes;
}

function newTurn(bytes: number, workBeganAt: number): Turn {
  let grant!: () => void;
  const granted = new Promise<void>((resolve) => {
    grant = resolve;
  });
  return { bytes, workBeganAt, deadline: undefined, state: 'waiting', linkMs: 0, granted, grant };
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
