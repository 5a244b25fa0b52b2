import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Spotbatch } from '@spotbatch/sdk';
import { type ProcessOptions, startProcess, type TestProcess, tempDir } from '@spotbatch/testbed';

export const CLI = fileURLToPath(new URL('../../cli/bin/spotbatch.js', import.meta.url));

export interface ServiceOptions {
  args?: string[];
  /** Changes to the system's settings, for this process alone. */
  env?: NodeJS.ProcessEnv;
}

export type Coordinator = TestProcess & { url: string; client: Spotbatch };

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A deployment on loopback: each service is a process of its own, started through the `spotbatch` command. */
export class System {
  readonly token = randomUUID();
  /** The working folder of every process. */
  readonly dir = tempDir('system');
  /** SPOTBATCH_URL names the latest coordinator. */
  readonly env: NodeJS.ProcessEnv;
  readonly #processes: TestProcess[] = [];

  /**
   * `settings` say where Redis is, and whatever else all processes share. The developer's own SPOTBATCH_ variables are
   * left out.
   */
  constructor(settings: NodeJS.ProcessEnv) {
    const inherited = Object.keys(process.env).filter((name) => name.startsWith('SPOTBATCH_'));
    const cleared = Object.fromEntries(inherited.map((name) => [name, undefined]));
    this.env = { ...cleared, SPOTBATCH_TOKEN: this.token, ...settings };
  }

  /** Starts `spotbatch ARGS`, and does not wait for it. */
  launch(args: string[], options: ProcessOptions = {}): TestProcess {
    const env = { ...this.env, ...options.env };
    const started = startProcess(process.execPath, [CLI, ...args], { cwd: this.dir, ...options, env });
    this.#processes.push(started);
    return started;
  }

  /** Runs `spotbatch ARGS` to its end. */
  async command(args: string[], options?: ProcessOptions): Promise<CommandResult> {
    const started = this.launch(args, options);
    const { code } = await started.exited;
    return { code, stdout: started.stdout, stderr: started.stderr };
  }

  async coordinator({ args = [], env }: ServiceOptions = {}): Promise<Coordinator> {
    const started = this.launch(['coordinator', '--port', '0', ...args], { env });
    const { url } = await logged<{ url: string }>(started, 'listening');
    this.env.SPOTBATCH_URL = url;
    return Object.assign(started, { url, client: new Spotbatch({ url, token: this.token }) });
  }

  async worker(tasks: string, concurrency: number, { args = [], env }: ServiceOptions = {}): Promise<TestProcess> {
    const started = this.launch(['worker', tasks, '--concurrency', String(concurrency), ...args], { env });
    await logged(started, 'ready');
    return started;
  }

  async scheduler({ args = [], env }: ServiceOptions = {}): Promise<TestProcess & { port: number | undefined }> {
    const started = this.launch(['scheduler', ...args], { env });
    return Object.assign(started, { port: (await logged<{ port?: number }>(started, 'ready')).port });
  }

  /** The end of each process's output, to explain a failure. */
  logs(): string {
    return this.#processes.map(({ pid, output }) => `--- process ${pid}\n${output.slice(-3000)}`).join('\n');
  }

  async stop(): Promise<void> {
    await Promise.all(this.#processes.map((started) => started.kill()));
  }
}

async function logged<Fields>(service: TestProcess, message: string): Promise<Fields> {
  const [line] = await service.printed(new RegExp(`^\\{.*"msg":"${message}".*\\}$`, 'm'));
  return JSON.parse(line);
}
