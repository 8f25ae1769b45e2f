/** Fetches what a click on a record will show, so that the click has only to draw it. */
import { effect } from '@preact/signals';
import type { Overview } from '../../backend';
import { analysis, call } from '../../state/analysis';
import { atRecord } from '../../state/place';
import { KEPT_DOSSIERS, loadDossier } from '../dossier/dossiers';
import { KEPT_FILES, loadColours, loadFile } from '../source/files';

/** What the user has just asked for comes first. */
const DELAY_MS = 300;

async function read(shown: Overview): Promise<void> {
  const inTurn = async (keys: string[], load: (key: string) => Promise<unknown>) => {
    for (const key of keys) if (analysis.peek() === shown) await load(key);
  };
  const ids = shown.records.slice(0, KEPT_DOSSIERS).map(({ id }) => id);
  const quoted = [...new Set(ids.flatMap((id) => atRecord(id)?.path ?? []))].slice(0, KEPT_FILES);
  const paths = shown.source.state === 'open' ? await call('small_files', { paths: quoted }) : [];
  await inTurn(paths, loadFile);
  await inTurn(ids, loadDossier);
  await inTurn(paths, loadColours);
}

export function readAhead(): void {
  effect(() => {
    const shown = analysis.value;
    // Whatever fails here fails again, in its own pane, when it is asked for.
    const timer = setTimeout(() => void (shown && read(shown).catch(() => {})), DELAY_MS);
    return () => clearTimeout(timer);
  });
}
