import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { asFailure, type Args, type Failure, type Name, type Reply } from '../backend';
import { analysis, call } from './analysis';

export interface Query<T> {
  /** The latest reply. While `loading`, it answers the request before. */
  data?: T;
  failure?: Failure;
  loading: boolean;
}

const unanswered = new Set<Promise<unknown>>();

/** Waits until no component is waiting for a reply, even to what an earlier reply made it ask. */
export async function answered(): Promise<void> {
  do {
    await Promise.all(unanswered);
    await new Promise((drawn) => setTimeout(drawn));
  } while (unanswered.size > 0);
}

/** Runs `fetch` whenever `key` changes, and drops the replies that come too late. */
export function useAsync<T>(key: unknown[], fetch: (signal: AbortSignal) => Promise<T>): Query<T> {
  const [result, setResult] = useState<{ key?: unknown[]; data?: T; failure?: Failure }>({});
  // A plain effect would wait for a paint before it even asked.
  useLayoutEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: typeof result) => controller.signal.aborted || setResult({ key, ...outcome });
    const settled = fetch(controller.signal).then(
      (data) => settle({ data }),
      (thrown) => settle({ failure: asFailure(thrown) }),
    );
    unanswered.add(settled);
    void settled.then(() => unanswered.delete(settled));
    return () => controller.abort();
  }, key);
  return { ...result, loading: !result.key?.every((part, index) => part === key[index]) };
}

/** A command's reply, fetched again when its arguments or the open analysis change. */
export function useCall<N extends Name>(name: N, args: Args<N>): Query<Reply<N>> {
  return useAsync([name, JSON.stringify(args), analysis.value], () => call(name, args));
}

/** `value`, once it has stopped changing for a moment. */
export function useSettled<T>(value: T, delayMs = 150): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Runs `then` once the next frame is painted. Returns what calls it off. */
function afterPaint(then: () => void): () => void {
  let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(then)));
  return () => cancelAnimationFrame(frame);
}

/** False until the component has been painted once. */
export function usePainted(): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => afterPaint(() => setPainted(true)), []);
  return painted;
}

/** `value`, a frame after it changed. */
export function useNextFrame<T>(value: T): T {
  const [shown, setShown] = useState(value);
  useLayoutEffect(() => afterPaint(() => setShown(value)), [value]);
  return shown;
}
