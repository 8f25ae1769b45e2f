/** Reads the files of definitions while the user is still about to ask for them, so that they show whole and at once. */
import { computed, effect, untracked } from '@preact/signals';
import { backend } from '../../backend';
import { call } from '../../state/analysis';
import { loadFileSymbols } from '../../state/codeIndex';
import { loadColours, loadFile } from '../../state/files';
import type { Lines } from '../../state/place';
import { browsed, holdsLine } from '../../state/symbols';
import { inView, pickedName, pointed } from './browsing';

/** What is on screen comes first. */
const DELAY_MS = 150;
/** Each takes the place of another file in the cache. */
const MOST_NEIGHBOURS = 6;
/** About what a file shows before it is scrolled. */
const FIRST_LINES: Lines = [1, 60];

/** Whatever fails here fails again, in its own pane, when it is asked for. */
async function loadSmall(paths: string[], signal?: AbortSignal): Promise<void> {
  for (const path of await call('small_files', { paths }).catch(() => [])) {
    if (!signal?.aborted) await Promise.all([loadFile(path), loadColours(path), loadFileSymbols(path)]);
  }
}

export function readDefinitionsAhead(): void {
  if (backend.readOnly) return;
  const likeliest = computed(() => (pointed.value ?? pickedName.value)?.target?.path);
  effect(() => {
    const path = likeliest.value;
    if (path) void untracked(() => Promise.all([loadFile(path), loadSmall([path])]));
  });
  // Whoever has picked one name is likely to follow another that is in view.
  effect(() => {
    const file = browsed.value;
    if (!file || !pickedName.value) return;
    const [lines, reading] = [inView.value ?? FIRST_LINES, new AbortController()];
    const timer = setTimeout(() => {
      const shown = file.symbols.links.filter(([line]) => holdsLine(lines, line));
      const paths = new Set(shown.flatMap((link) => file.symbols.targets[link[3]]?.path ?? []));
      paths.delete(file.path);
      if (paths.size > 0) void loadSmall([...paths].slice(0, MOST_NEIGHBOURS), reading.signal);
    }, DELAY_MS);
    return () => {
      clearTimeout(timer);
      reading.abort();
    };
  });
}
