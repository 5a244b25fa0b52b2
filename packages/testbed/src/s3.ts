import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { clearOnExit } from './leftovers.ts';
import { freePort } from './ports.ts';
import { startProcess } from './process.ts';
import { findProgram } from './programs.ts';
import { tempDir } from './temp-dir.ts';
import { until } from './until.ts';

const BUCKET = 'checkpoints';
const MISSING = 'SeaweedFS (weed) is not installed. `npm test` installs it with conda-forge or Homebrew.';
const CREDENTIALS = { AWS_ACCESS_KEY_ID: 'testbed', AWS_SECRET_ACCESS_KEY: 'testbed-secret' };

export interface S3Server {
  /** `http://127.0.0.1:PORT` */
  endpoint: string;
  port: number;
  bucket: string;
  /** `s3://BUCKET` */
  url: string;
  /** All that the AWS SDK needs to reach this server and nothing else. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** For `describe.skipIf(!s3Available())`. In CI a missing SeaweedFS is an error, never a skip. */
export function s3Available(): boolean {
  if (findProgram('weed')) return true;
  if (process.env.CI) throw new Error(MISSING);
  process.stderr.write(`\n*** SKIPPING THE TESTS THAT NEED S3. ${MISSING} ***\n\n`);
  return false;
}

/** A private SeaweedFS on loopback, with one empty bucket. */
export async function startS3(): Promise<S3Server> {
  const program = findProgram('weed');
  if (!program) throw new Error(MISSING);
  const dir = tempDir('s3');
  const [port, filerPort] = [await freePort(), await freePort()];
  const flags: Record<string, string | number> = {
    dir,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': 'false',
    'master.volumeSizeLimitMB': 1024,
    'master.port': await freePort(),
    'volume.port': await freePort(),
    'volume.max': 40,
    // This flag's default is a share of the disk, which turns a large, fairly full disk read-only.
    'volume.minFreeSpace': '100MiB',
    'filer.port': filerPort,
    'filer.localSocket': join(dir, 'filer.sock'),
    s3: 'true',
    's3.port': port,
    's3.port.iceberg': 0,
    's3.localSocket': join(dir, 's3.sock'),
  };
  for (const part of ['master', 'volume', 'filer', 's3']) {
    const grpcPort = await freePort();
    flags[`${part}.port.grpc`] = grpcPort;
    // SeaweedFS puts these sockets in /tmp, and has no flag to move them.
    clearOnExit({ path: `/tmp/seaweedfs-${part}-grpc-${grpcPort}.sock` });
  }
  const args = Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
  const server = startProcess(program, ['server', ...args], { env: { ...CREDENTIALS, TMPDIR: dir }, cwd: dir });

  const endpoint = `http://127.0.0.1:${port}`;
  const succeeds = async (url: string, init?: RequestInit) => {
    const response = await fetch(url, init);
    await response.arrayBuffer();
    return response.ok;
  };
  // The filer takes unsigned requests. A first file makes the bucket, and shows that its volumes take writes.
  const first = `http://127.0.0.1:${filerPort}/buckets/${BUCKET}/first`;
  const isReady = async () =>
    (await succeeds(`${endpoint}/healthz`)) &&
    (await succeeds(first, { method: 'PUT', body: 'first' })) &&
    (await succeeds(first, { method: 'DELETE' }));
  await until(() => !server.alive || isReady(), { what: 'SeaweedFS to start', intervalMs: 100 });
  if (!server.alive) throw new Error(`SeaweedFS did not start:\n${server.output.slice(-4000)}`);

  return {
    endpoint,
    port,
    bucket: BUCKET,
    url: `s3://${BUCKET}`,
    env: { ...CREDENTIALS, AWS_ENDPOINT_URL_S3: endpoint, AWS_REGION: 'us-east-1', AWS_EC2_METADATA_DISABLED: 'true' },
    async stop() {
      // SeaweedFS is killed, because it takes seconds to obey SIGTERM.
      await server.kill();
      await rm(dir, { recursive: true, force: true });
    },
  };
}
