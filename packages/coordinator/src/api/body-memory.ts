import { LIMITS, SpotbatchError } from '@spotbatch/protocol';

/** A body this small always has room, so that a job can be cancelled however busy the coordinator is. */
const FREE_BYTES = 16 * 1024;

export interface BodyReservation {
  /** Raises what this body takes to `bytes`, or throws if the others leave no room. */
  grow(bytes: number): void;
  release(): void;
}

/** The memory that request bodies take at one time. One team can fill half, so that it cannot shut the others out. */
export class BodyMemory {
  readonly #byTeam = new Map<string | null, number>();
  #total = 0;

  reserve(team: string | null): BodyReservation {
    let held = 0;
    const hold = (bytes: number) => {
      this.#total += bytes - held;
      this.#byTeam.set(team, (this.#byTeam.get(team) ?? 0) + bytes - held);
      held = bytes;
    };
    return {
      grow: (bytes) => {
        if (bytes <= Math.max(held, FREE_BYTES)) return;
        // Only the others count, so the largest body that is allowed gets through on its own.
        const [all, own] = [this.#total - held, (this.#byTeam.get(team) ?? 0) - held];
        if (all < LIMITS.bodiesBytes && own < LIMITS.bodiesBytes / 2) return hold(bytes);
        hold(0);
        throw new SpotbatchError('rate_limited', 'Too many large requests are under way. Try again in a moment.');
      },
      release: () => hold(0),
    };
  }
}
