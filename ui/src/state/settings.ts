/** State that outlives the window. It is kept in the user's database. */
import { signal, type Signal } from '@preact/signals';
import { backend, type JsonValue } from '../backend';
import { report } from './notices';

const DELAY_MS = 400;
/** Less than the time that a closing window gives its page. */
const LONGEST_HOLD_MS = 2000;

let stored: Record<string, unknown> = {};
const settings = new Map<string, Signal<unknown>>();
const unsaved = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;
/** What a save waits for, so that it never overtakes an earlier one and quitting cuts none short. */
let pending = Promise.resolve();

/** A signal whose value comes back after a restart. Asking twice for one key gives one signal. */
export function setting<T>(key: string, initial: T): Signal<T> {
  let value = settings.get(key);
  if (!value) {
    value = signal<unknown>(stored[key] ?? initial);
    settings.set(key, value);
    let first = true;
    value.subscribe((now) => {
      if (!first && now !== stored[key]) changed(key);
      first = false;
    });
  }
  return value as Signal<T>;
}

/** The keys with this start that have been stored or asked for. */
export const settingKeys = (prefix: string): string[] =>
  [...new Set([...Object.keys(stored), ...settings.keys()])].filter((key) => key.startsWith(prefix));

function changed(key: string): void {
  if (backend.readOnly) return;
  delete stored[key];
  unsaved.add(key);
  // Not restarted by further changes, so that steady typing is saved too.
  timer ??= setTimeout(() => void saveSettings(), DELAY_MS);
}

/** Holds saves back until `work`, which changes a setting as it ends, is done or has taken too long. */
export function saveAfter(work: Promise<unknown>): void {
  const patience = new Promise((end) => setTimeout(end, LONGEST_HOLD_MS));
  pending = Promise.allSettled([pending, Promise.race([work, patience])]).then(() => {});
}

/** Stores what has changed. What cannot be stored now is tried again with the next change. */
export const saveSettings = (): Promise<void> => (pending = pending.then(store));

async function store(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const keys = [...unsaved];
  unsaved.clear();
  const save = (key: string) => {
    const value = (settings.get(key)?.peek() ?? null) as JsonValue;
    return backend.call('set_setting', { key, value }, {}).catch((thrown) => {
      unsaved.add(key);
      // Whoever is typing must learn that closing the window now would lose the text.
      if (key.startsWith('unsent:') && value !== null) report(thrown);
    });
  };
  await Promise.all(keys.map(save));
}

export async function loadSettings(): Promise<void> {
  if (backend.readOnly) return;
  stored = await backend.call('settings', {}, {});
  for (const [key, value] of settings) if (key in stored) value.value = stored[key];
}
