/** Saves its own job and index, unless its item is among `params.unsaved`, and returns what it restored. */
async function tune(unit) {
  const restored = (await unit.restore()) ?? null;
  if (!unit.params.unsaved?.includes(unit.item)) await unit.checkpoint(`${unit.jobId}:${unit.index}`);
  return restored;
}

export default { tune, other: tune, key: (unit) => unit.idempotencyKey };
