import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type Logger, startLoop } from '@spotbatch/runtime';
import { aws } from './aws.ts';
import { azure } from './azure.ts';
import { gcp } from './gcp.ts';
import { metadataService } from './metadata.ts';

const POLL_EVERY_MS = 1000;
/** The least time that a drain gets, so that even an overdue notice leaves a chance to hand the units back. */
const LEAST_WINDOW_MS = 1500;

/** `windowMs` is the warning that each cloud promises, which applies where a notice states no time. */
const CLOUDS = {
  aws: { source: aws, address: 'http://169.254.169.254', windowMs: 120_000 },
  gcp: { source: gcp, address: 'http://metadata.google.internal', windowMs: 25_000 },
  azure: { source: azure, address: 'http://169.254.169.254', windowMs: 28_000 },
};

export interface NoticeSettings {
  /** aws, gcp or azure. With none, no metadata service is ever contacted. */
  notices?: string | undefined;
  /** Another address for that cloud's metadata service. */
  noticeUrl?: string | undefined;
}

export interface NoticeWatch {
  /** The warning to expect, if there is a cloud to watch. */
  windowMs: number | undefined;
  start(onNotice: (inMs: number) => void): void;
  stop(): void;
}

/**
 * Checks the settings now, and polls for a notice once started. A failed poll is logged and stops nothing, since leases
 * recover the units anyway.
 */
export function noticeWatch({ notices, noticeUrl }: NoticeSettings, log: Logger): NoticeWatch {
  const refuse = (message: string) => new SpotbatchError('bad_setting', message);
  if (!notices) {
    if (noticeUrl)
      throw refuse('--notice-url is set, but not which cloud it speaks for. Add --notices aws, gcp or azure.');
    return { windowMs: undefined, start() {}, stop() {} };
  }
  if (!Object.hasOwn(CLOUDS, notices)) throw refuse(`--notices is "${notices}". Use aws, gcp or azure.`);
  if (noticeUrl && !(/^https?:\/\//.test(noticeUrl) && URL.canParse(noticeUrl))) {
    throw refuse('--notice-url must be an address such as http://127.0.0.1:8080.');
  }
  const { source, address, windowMs } = CLOUDS[notices as keyof typeof CLOUDS];
  const stopped = new AbortController();
  return {
    windowMs,
    start(onNotice) {
      const poll = source(metadataService(noticeUrl || address, stopped.signal));
      const loop = startLoop({
        name: `${notices} notices`,
        everyMs: POLL_EVERY_MS,
        log,
        async pass() {
          const notice = await poll();
          if (!notice) return;
          loop.stop();
          onNotice(Math.max(LEAST_WINDOW_MS, notice.inMs ?? windowMs));
        },
      });
      stopped.signal.addEventListener('abort', () => loop.stop());
    },
    stop: () => stopped.abort(),
  };
}
