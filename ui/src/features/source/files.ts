/** The files that were shown last, so that going back to one needs no call. */
import { computed } from '@preact/signals';
import type { Colours, FileView } from '../../backend';
import { analysis, call } from '../../state/analysis';
import { useAsync } from '../../state/query';

const KEPT = 12;

export type Loaded = FileView & { lines: string[] };

const snapshot = computed(
  () => `${analysis.value?.id} ${analysis.value?.commit} ${JSON.stringify(analysis.value?.source)}`,
);

function cached<T>(fetch: (path: string) => Promise<T>) {
  const kept = new Map<string, Promise<T>>();
  const load = (key: string, path: string) => {
    const reply = kept.get(key) ?? fetch(path);
    kept.delete(key);
    kept.set(key, reply);
    reply.catch(() => kept.delete(key));
    for (const old of [...kept.keys()].slice(0, -KEPT)) kept.delete(old);
    return reply;
  };
  return (path: string) => {
    const key = `${snapshot.value} ${path}`;
    return useAsync([key], () => load(key, path));
  };
}

export const useFile = cached<Loaded>(async (path) => {
  const file = await call('file', { path });
  return { ...file, lines: file.text?.split('\n') ?? [] };
});

export const useColours = cached<Colours>((path) => call('colours', { path }));
