/** The Dossiers that were shown or read last. */
import { signal } from '@preact/signals';
import { analysis, call } from './analysis';
import { replyCache } from './replyCache';

export const CACHED_DOSSIERS = 100;

export const [useDossier, loadDossier] = replyCache(analysis, CACHED_DOSSIERS, (id) => call('dossier', { id }));

export const WAY_TO_MODEL = 'May reach the prompt';

/** The title of a section that the Dossier is to open and scroll to. */
export const soughtSection = signal<string | null>(null);
