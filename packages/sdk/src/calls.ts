import type { Page } from '@spotbatch/protocol';
import { inScope } from './call-scope.ts';
import type { Call, Connection } from './connection.ts';
import type { CallOptions } from './settings.ts';

/** One group of a client's calls. */
export class Calls {
  protected readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  protected send<Answer>(call: Omit<Call, 'signal'>, options: CallOptions = {}): Promise<Answer> {
    return inScope(options, 'the coordinator', (signal) => this.connection.json({ ...call, signal }));
  }

  protected async items<Item>(path: string, options?: CallOptions): Promise<Item[]> {
    return (await this.send<Page<Item>>({ method: 'GET', path }, options)).items;
  }
}
