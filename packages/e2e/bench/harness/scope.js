/** Runs `body` with a `defer(cleanUp)` added to `bench`. Clean-ups run when it ends, the latest first. */
export async function withScope(bench, body) {
  const cleanUps = [];
  try {
    return await body({ ...bench, defer: (cleanUp) => void cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
