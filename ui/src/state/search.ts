/** What the source area shows besides code. */
import { effect, signal } from '@preact/signals';
import { analysisId } from './analysis';
import { reveal } from './layout';
import { selectedId, source } from './place';

export type SourceMode = 'code' | 'files' | 'search';

/** Text to find across the commit, or a code name to find in the files that a record cites. */
export type Search = { text: string } | { name: string; record: string | null };

export const sourceMode = signal<SourceMode>('code');
export const search = signal<Search>({ text: '' });

export function showSourceMode(mode: SourceMode): void {
  reveal('source');
  sourceMode.value = mode;
}

export function findName(name: string, record?: string): void {
  search.value = { name, record: record ?? selectedId.peek() };
  showSourceMode('search');
}

export function findText(text: string): void {
  search.value = { text };
  showSourceMode('search');
}

// Going anywhere in the source shows the code there.
source.subscribe(() => (sourceMode.value = 'code'));
effect(() => {
  if (analysisId.value) search.value = { text: '' };
});
