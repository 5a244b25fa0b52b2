import assert from 'node:assert/strict';

/** The counting rules, as plainly as they can be put. It leaves open which of the ready units a claim takes. */
export class Reference {
  state = 'running';
  verdict = null;
  reason = null;
  generation = 1;
  failedAttempts = 0;
  interruptions = 0;
  losses = 0;
  lastFence = 0;
  width: number;
  units;
  readonly #spec;

  constructor(spec) {
    this.#spec = spec;
    this.width = spec.width;
    this.units = spec.items.map(() => ({ state: 'waiting', attempts: 0, failures: 0, losses: 0, result: null }));
  }

  count(state: string): number {
    return this.units.filter((unit) => unit.state === state).length;
  }

  get claimable(): number {
    const room = Math.max(0, this.width - this.count('running'));
    return this.state === 'running' ? Math.min(room, this.count('waiting')) : 0;
  }

  get hasEnded(): boolean {
    return ['finished', 'failed', 'cancelled'].includes(this.state);
  }

  get status() {
    const { state, generation, width, failedAttempts, interruptions, losses, reason } = this;
    const [succeeded, running, failedUnits] = ['succeeded', 'running', 'failed'].map((name) => this.count(name));
    return { state, reason, generation, width, succeeded, running, failedUnits, failedAttempts, interruptions, losses };
  }

  claim(lease, { index, fence, attempt, item, shareLimit }): void {
    const unit = this.units[index];
    assert.ok(this.claimable > 0, 'a claim went above the width, or came after a verdict');
    assert.ok(fence > this.lastFence, 'a fence did not rise');
    assert.deepEqual([unit.state, attempt, JSON.parse(item)], ['waiting', ++unit.attempts, this.#spec.items[index]]);
    assert.equal(shareLimit, unit.shareLimit, "a claim did not carry its unit's latest share limit");
    Object.assign(unit, { state: 'running', lease, fence });
    this.lastFence = fence;
  }

  heldBy(lease) {
    return this.units.flatMap(({ state, fence, lease: holder }, index) =>
      state === 'running' && holder === lease ? [{ index, fence }] : [],
    );
  }

  /** Returns false, and changes nothing, if the attempt does not hold its unit. */
  end(lease, { index, fence }, { outcome, action, result, shareLimit }): boolean {
    const unit = this.units[index];
    if (unit.state !== 'running' || unit.fence !== fence || unit.lease !== lease) return false;
    unit.state = 'waiting';
    if (outcome === 'succeeded') Object.assign(unit, { state: 'succeeded', result: JSON.parse(result) });
    if (outcome === 'interrupted') {
      this.interruptions++;
      // Only another limit replaces it: it outlasts failures, losses and a retry of the job.
      unit.shareLimit = shareLimit ?? unit.shareLimit;
    }
    if (outcome === 'lost') {
      this.losses++;
      if (++unit.losses >= this.#spec.maxLosses) this.#failForGood(unit);
    }
    if (outcome === 'failed') {
      unit.losses = 0;
      if (action === 'fail-job') this.#latch('failed', 'failed_by_task');
      if (++this.failedAttempts >= this.#spec.retryBudget) this.#latch('failed', 'retry_budget_spent');
      if (++unit.failures >= this.#spec.unitAttempts || action !== 'retry') this.#failForGood(unit);
    }
    return true;
  }

  /** Returns whether the action is allowed. */
  control({ action, width, generation = this.generation }): boolean {
    if (generation !== this.generation) return false;
    if (action === 'cancel') this.#latch('cancelled', 'cancelled');
    else if (action === 'retry') return this.#retry();
    else if (this.verdict || this.hasEnded) return false;
    else if (action === 'width') this.width = width;
    else this.state = action === 'pause' ? 'paused' : 'running';
    return true;
  }

  conclude(): void {
    if (this.count('running') > 0 || this.hasEnded) return;
    if (this.count('waiting') === 0 && this.count('failed') > 0) this.#latch('failed', 'units_failed');
    if (this.verdict || this.count('waiting') === 0) this.state = this.verdict ?? 'finished';
  }

  #retry(): boolean {
    if (this.state !== 'failed' && this.state !== 'cancelled') return false;
    Object.assign(this, { state: 'running', verdict: null, reason: null, failedAttempts: 0 });
    this.generation++;
    for (const unit of this.units.filter(({ state }) => state !== 'succeeded')) {
      Object.assign(unit, { state: 'waiting', failures: 0, losses: 0 });
    }
    return true;
  }

  #failForGood(unit): void {
    unit.state = 'failed';
    if (this.count('failed') > this.#spec.maxFailedUnits) this.#latch('failed', 'too_many_failed_units');
  }

  #latch(verdict: string, reason: string): void {
    if (!this.verdict && !this.hasEnded) Object.assign(this, { state: 'stopping', verdict, reason });
  }
}
