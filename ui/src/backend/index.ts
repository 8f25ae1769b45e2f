import { embeddedBackend } from './embedded';
import { tauriBackend } from './tauri';
import type { Backend } from './types';

export type * from './commands';
export type { Args, CallOptions, Menu, MenuEntry, Name, Reply } from './types';
export { asFailure } from './types';

/** An exported explorer carries its analysis in the page. */
const embedded = document.getElementById('loci-data')?.textContent;
export const backend: Backend = embedded ? embeddedBackend(JSON.parse(embedded)) : tauriBackend();
