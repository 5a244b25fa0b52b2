import { HAS_PROCESS_TABLE, listPids, type ProcessFacts, readEnvironment, readProcess } from './process-table.ts';

/** The variable by which a descendant is known once it has left both its session and its parent. */
export const MARK_VARIABLE = 'SPOTBATCH_PROCESS_TREE';
/** After this long without a scan, the number of a process that belonged to no tree may have been given anew. */
const STRANGERS_KEPT_MS = 2000;
const MOST_SCAN_ROUNDS = 3;

const trees = new Set<ProcessTree>();
/** Every process seen so far, so that a scan reads only new ones. Null is a process of no tree. */
const owners = new Map<number, ProcessTree | null>();
/** New processes that showed no variables, and get a second look. */
const doubted = new Set<number>();
let scannedAt = 0;

function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

function findTree(test: (tree: ProcessTree) => boolean): ProcessTree | undefined {
  for (const tree of trees) if (test(tree)) return tree;
  return undefined;
}

/** Undefined where the process went, or changed, before it could be read. */
function findOwner(pid: number): ProcessTree | null | undefined {
  if (owners.has(pid)) return owners.get(pid);
  const facts = readProcess(pid);
  if (!facts) return undefined;
  let owner = findTree(({ leader }) => leader === facts.session) ?? (facts.parent > 1 && findOwner(facts.parent));
  if (!owner && !facts.hasEnded) {
    const variables = readEnvironment(pid);
    owner = findTree(({ mark }) => variables.includes(`${MARK_VARIABLE}=${mark}`));
    if (!owner && variables.length === 0 && !doubted.delete(pid)) return void doubted.add(pid);
  }
  if (owner) owner.add(facts);
  owners.set(pid, owner || null);
  return facts.hasEnded ? undefined : owner || null;
}

/** Finds the processes that have joined any tree since the last scan. */
export function scanProcesses(): void {
  if (performance.now() - scannedAt > STRANGERS_KEPT_MS) {
    for (const [pid, owner] of owners) if (!owner) owners.delete(pid);
    doubted.clear();
  }
  scannedAt = performance.now();
  // A process that went during a round may have left a child that the round's list lacks.
  for (let round = 0, isComplete = false; round < MOST_SCAN_ROUNDS && !isComplete; round++) {
    const pids = new Set(listPids());
    for (const pid of owners.keys()) if (!pids.has(pid)) owners.delete(pid);
    isComplete = true;
    for (const pid of pids) if (findOwner(pid) === undefined) isComplete = false;
  }
}

/**
 * A process that leads a session, and all that descend from it. On Linux a descendant is found by its session, its parent
 * or its inherited mark, whatever group it has made. Elsewhere only the leader's group can be reached.
 */
export class ProcessTree {
  readonly mark: string;
  /** Undefined if whoever started the tree died before it could tell. */
  readonly leader: number | undefined;
  /** When each began, by pid. */
  readonly #descendants = new Map<number, number>();

  constructor(mark: string, leader: number | undefined) {
    this.mark = mark;
    this.leader = leader;
    trees.add(this);
    if (leader) owners.set(leader, this);
  }

  add({ pid, startedAt }: ProcessFacts): void {
    this.#descendants.set(pid, startedAt);
  }

  /** Whether scans have found a descendant that `liveDescendants` has not yet seen end. */
  get hasKnownDescendants(): boolean {
    return this.#descendants.size > 0;
  }

  /** The descendants that are alive, of those that scans have found. */
  liveDescendants(): ProcessFacts[] {
    return [...this.#descendants].flatMap(([pid, startedAt]) => {
      const facts = readProcess(pid);
      if (facts?.startedAt === startedAt && !facts.hasEnded) return facts;
      this.#descendants.delete(pid);
      if (facts?.startedAt !== startedAt) owners.delete(pid);
      return [];
    });
  }

  /** For a tree whose leader has ended, after a scan. */
  get isEmpty(): boolean {
    return HAS_PROCESS_TABLE ? this.liveDescendants().length === 0 : !this.signalGroup(0);
  }

  /** Returns whether the leader's group had anyone to receive it. */
  signalGroup(signal: NodeJS.Signals | 0): boolean {
    return this.leader !== undefined && send(-this.leader, signal);
  }

  /** Each process gets the signal once: some programs take a second one as an order to leave without saving. */
  signalAll(signal: NodeJS.Signals): void {
    this.signalGroup(signal);
    const signalled = new Set<number>();
    // A process can fork between a scan and its signal. Only these two signals keep it from doing so for ever.
    const rounds = signal === 'SIGKILL' || signal === 'SIGSTOP' ? 20 : 1;
    for (let round = 0; round < rounds; round++) {
      scanProcesses();
      const fresh = this.liveDescendants().filter(({ pid, group }) => group !== this.leader && !signalled.has(pid));
      if (fresh.length === 0) return;
      for (const { pid } of fresh) {
        signalled.add(pid);
        send(pid, signal);
      }
    }
  }

  forget(): void {
    trees.delete(this);
    for (const pid of [this.leader ?? 0, ...this.#descendants.keys()]) if (owners.get(pid) === this) owners.delete(pid);
  }
}
