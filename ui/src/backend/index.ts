import { tauriBackend } from './tauri';
import type { Backend } from './types';

export type * from './commands';
export type { Args, CallOptions, Launch, Name, Reply } from './types';
export { asFailure } from './types';

// EXPLORER HOOK: with a #loci-data element in the page, use the embedded backend.
export const backend: Backend = tauriBackend();
