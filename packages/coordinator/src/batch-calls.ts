const WINDOW_MS = 8;
const AT_ONCE = 3;

/**
 * Passes the first few calls of a short window on at once, and the rest together at its end. When thousands of jobs end
 * each second, their steps then share round trips, and a job that ends alone is not kept waiting.
 */
export function batchCalls<Call>(act: (call: Call) => void): (call: Call) => void {
  let calls: Call[] = [];
  function endWindow(): void {
    const held = calls.slice(AT_ONCE);
    calls = [];
    for (const call of held) act(call);
  }
  return (call) => {
    if (calls.length === 0) setTimeout(endWindow, WINDOW_MS).unref();
    if (calls.push(call) <= AT_ONCE) act(call);
  };
}
