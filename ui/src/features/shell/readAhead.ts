/** Fetches what a click on a record will show, so that the click has only to draw it. */
import { effect } from '@preact/signals';
import type { Overview } from '../../backend';
import { analysis, call } from '../../state/analysis';
import { isIndexed, loadFileSymbols, loadRecordNames } from '../../state/codeIndex';
import { CACHED_DOSSIERS, loadDossier } from '../../state/dossiers';
import { CACHED_FILES, loadColours, loadFile } from '../../state/files';
import { atRecord } from '../../state/place';

/** What the user has just asked for comes first. */
const DELAY_MS = 300;

async function read(shown: Overview, withIndex: boolean, signal: AbortSignal): Promise<void> {
  const inTurn = async (keys: string[], load: (key: string) => Promise<unknown>) => {
    for (const key of keys) if (!signal.aborted) await load(key);
  };
  const ids = shown.records.slice(0, CACHED_DOSSIERS).map(({ id }) => id);
  const quoted = [...new Set(ids.flatMap((id) => atRecord(id)?.path ?? []))].slice(0, CACHED_FILES);
  const paths = shown.source.state === 'open' ? await call('small_files', { paths: quoted }) : [];
  await inTurn(paths, loadFile);
  await inTurn(ids, loadDossier);
  await inTurn(paths, loadColours);
  if (!withIndex) return;
  await inTurn(ids, loadRecordNames);
  await inTurn(paths, loadFileSymbols);
}

export function readAhead(): void {
  effect(() => {
    const [shown, withIndex, reading] = [analysis.value, isIndexed.value, new AbortController()];
    // Whatever fails here fails again, in its own pane, when it is asked for.
    const timer = setTimeout(() => void (shown && read(shown, withIndex, reading.signal).catch(() => {})), DELAY_MS);
    return () => {
      clearTimeout(timer);
      reading.abort();
    };
  });
}
