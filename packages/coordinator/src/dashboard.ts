import { randomBytes } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyInstance } from 'fastify';

/** The page's build leaves this word wherever the nonce goes. */
const NONCE = 'SPOTBATCH_NONCE';

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** The nonce is for the style elements that the component library makes. Scripts get none. */
const policy = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

const HEADERS = { 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' };

async function readSite() {
  const page = createRequire(import.meta.url).resolve('@spotbatch/dashboard/index.html');
  const folder = join(dirname(page), 'assets');
  const assets = new Map<string, { plain: Buffer; gzipped: Buffer }>();
  for (const name of await readdir(folder)) {
    const plain = await readFile(join(folder, name));
    assets.set(name, { plain, gzipped: await promisify(gzip)(plain) });
  }
  return { html: await readFile(page, 'utf8'), assets };
}

/** Serves the dashboard's files, which hold no data and need no token. No request's text ever becomes a path. */
export function serveDashboard(server: FastifyInstance): void {
  let site: Awaited<ReturnType<typeof readSite>> | undefined;
  // On first use, as most coordinators are never looked at.
  const load = async () => (site ??= await readSite());

  server.get('/', async (_, reply) => {
    const { html } = await load();
    const nonce = randomBytes(16).toString('hex');
    reply.headers({ ...HEADERS, 'content-security-policy': policy(nonce), 'cache-control': 'no-store' });
    return reply.type('text/html; charset=utf-8').send(html.replaceAll(NONCE, nonce));
  });

  server.get<{ Params: { name: string } }>('/assets/:name', async (request, reply) => {
    const { name } = request.params;
    const asset = (await load()).assets.get(name);
    if (!asset) return reply.callNotFound();
    // An asset's name holds the hash of its content.
    reply.headers({ ...HEADERS, 'cache-control': 'public, max-age=31536000, immutable', vary: 'accept-encoding' });
    reply.type(TYPES[extname(name)] ?? 'application/octet-stream');
    if (!request.headers['accept-encoding']?.includes('gzip')) return reply.send(asset.plain);
    return reply.header('content-encoding', 'gzip').send(asset.gzipped);
  });
}
