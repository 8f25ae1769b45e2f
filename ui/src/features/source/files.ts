/** The files that were shown last, so that going back to one needs no call. */
import { computed } from '@preact/signals';
import type { Colours, FileView } from '../../backend';
import { analysis, call } from '../../state/analysis';
import { useAsync, type Query } from '../../state/query';

const KEPT = 12;

export type Loaded = FileView & { lines: string[] };

const snapshot = computed(
  () => `${analysis.value?.id} ${analysis.value?.commit} ${JSON.stringify(analysis.value?.source)}`,
);

function cached<T>(fetch: (path: string) => Promise<T>) {
  const kept = new Map<string, { reply: Promise<T>; data?: T }>();
  const load = (key: string, path: string) => {
    const entry = kept.get(key) ?? { reply: fetch(path) };
    kept.delete(key);
    kept.set(key, entry);
    entry.reply.then(
      (data) => (entry.data = data),
      () => kept.delete(key),
    );
    for (const old of [...kept.keys()].slice(0, -KEPT)) kept.delete(old);
    return entry.reply;
  };
  return (path: string): Query<T> => {
    const key = `${snapshot.value} ${path}`;
    const query = useAsync([key], () => load(key, path));
    const data = kept.get(key)?.data;
    return data ? { data, loading: false } : query;
  };
}

export const useFile = cached<Loaded>(async (path) => {
  const file = await call('file', { path });
  return { ...file, lines: file.text?.split('\n') ?? [] };
});

export const useColours = cached<Colours>((path) => call('colours', { path }));
