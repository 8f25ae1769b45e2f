/** The index of the open commit's code, which is built in the background. */
import { computed, signal } from '@preact/signals';
import { asFailure, type Args, type Failure, type IndexCoverage, type Name, type Progress } from '../backend';
import { analysis, call, records } from './analysis';
import { CACHED_DOSSIERS } from './dossiers';
import { CACHED_FILES, snapshot } from './files';
import { withProgress } from './notices';
import { replyCache } from './replyCache';

export type IndexState =
  | { is: 'waiting' }
  | { is: 'running'; fraction: number | null }
  | { is: 'cancelled' }
  | { is: 'failed'; failure: Failure }
  | { is: 'ready'; coverage: IndexCoverage };

const WAITING: IndexState = { is: 'waiting' };

const latest = signal<{ of: string; state: IndexState } | null>(null);
let building: AbortController | undefined;

export const hasCode = computed(() => analysis.value?.source.state === 'open');
export const indexState = computed(() => (latest.value?.of === snapshot.value ? latest.value.state : WAITING));
export const isIndexed = computed(() => indexState.value.is === 'ready');

/** It is there, or will be without the user's doing. */
export const isIndexComing = computed(() => hasCode.value && !['cancelled', 'failed'].includes(indexState.value.is));

/** `anew` takes in files that the repository has gained. */
export async function startIndexing(anew = false): Promise<void> {
  building?.abort();
  const own = (building = new AbortController());
  const of = snapshot.peek();
  const set = (state: IndexState) => own.signal.aborted || (latest.value = { of, state });
  set({ is: 'running', fraction: null });
  try {
    const onProgress = ({ fraction }: Progress) => set({ is: 'running', fraction });
    set({ is: 'ready', coverage: await call('index_code', { anew }, { onProgress, signal: own.signal }) });
  } catch (thrown) {
    set({ is: 'failed', failure: asFailure(thrown) });
  }
}

export function cancelIndexing(): void {
  building?.abort();
  latest.value = { of: snapshot.peek(), state: { is: 'cancelled' } };
}

/** Runs a command that waits for the index. The reply is undefined if the user gave up, or opened something else. */
export async function askIndex<N extends Name>(name: N, args: Args<N>) {
  const of = snapshot.peek();
  const reply = await withProgress('Indexing the code', (options) => call(name, args, options));
  return of === snapshot.peek() ? reply : undefined;
}

const built = computed(() => `${snapshot.value} ${isIndexed.value}`);

/** Null until the index is ready, so that showing a file never waits for it. */
export const [useFileSymbols, loadFileSymbols] = replyCache(built, CACHED_FILES, async (path) =>
  isIndexed.peek() ? call('file_symbols', { path }) : null,
);

const [useNames, loadNames] = replyCache(built, CACHED_DOSSIERS, async (key) => {
  const [record] = JSON.parse(key) as [string];
  return isIndexed.peek() ? Object.keys(await call('record_names', { record })) : [];
});

/** An edit to a drafted record makes another key. */
const namesKey = (id: string) => JSON.stringify([id, records.value.get(id)]);

export const loadRecordNames = (id: string) => loadNames(namesKey(id));

const NO_NAMES: string[] = [];

/** The code names in a record's text that lead to a definition. There are none until the index is ready. */
export function useRecordNames(id: string): string[] {
  const { data, loading } = useNames(namesKey(id));
  return !loading && data?.length ? data : NO_NAMES;
}

/** Splits a text so that every second part is one of these names, as a whole word. */
export function splitAtNames(text: string, names: string[]): string[] {
  const present = names.filter((name) => text.includes(name)).sort((a, b) => b.length - a.length);
  if (present.length === 0) return [text];
  const anyName = present.map((name) => name.replace(/[^\w\s]/g, '\\$&')).join('|');
  return text.split(new RegExp(`(?<![\\w$./-])(${anyName})(?![\\w$]|[./-]\\w)`));
}
