/** Everything that the user can ask for by name. One list feeds the keys, the palette, the help and the menus. */
import { backend } from '../backend';
import { analysis } from './analysis';
import { chordOf, IS_MAC } from './keys';
import { attempt } from './notices';
import { screen } from './opening';

export const MENUS = ['File', 'View', 'Go', 'Review', 'Help'] as const;

export interface Action {
  id: string;
  title: string;
  menu: (typeof MENUS)[number];
  /** The title that it shares with related actions, so that a menu fits a small screen. */
  submenu?: string;
  /** Such as `Mod+K`, `Alt+ArrowLeft` or `?`. `Mod` is Ctrl, or Cmd on macOS. */
  keys?: string[];
  /** Its keys also work in a text field. */
  whileTyping?: boolean;
  /** It changes or opens something, so a read-only copy leaves it out. */
  writes?: boolean;
  /** By default, an action is enabled while an analysis is on screen. */
  enabled?: () => boolean;
  run: () => unknown;
}

export const actions: Action[] = [];
/** The same actions, as each feature defined them together. */
export const actionGroups: Action[][] = [];

export function defineActions(defined: Action[]): void {
  const offered = defined.filter((action) => !(action.writes && backend.readOnly));
  actions.push(...offered);
  actionGroups.push(offered);
}

export const always = (): boolean => true;
export const inAnalysis = (): boolean => analysis.value !== null && screen.value === null;
export const isEnabled = (action: Action): boolean => (action.enabled ?? inAnalysis)();

export function runAction(id: string): void {
  const action = actions.find((candidate) => candidate.id === id);
  if (action && isEnabled(action)) void attempt(async () => action.run());
}

const KEY_NAMES: Record<string, string> = {
  Mod: IS_MAC ? '⌘' : 'Ctrl',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ' ': 'Space',
};

/** The caps to draw for a key. */
export const keyCaps = (key: string): string[] => key.split(/\+(?=.)/).map((part) => KEY_NAMES[part] ?? part);

/** An action's title and key, for a tooltip. */
export function describeAction(id: string): string {
  const action = actions.find((candidate) => candidate.id === id);
  const key = action?.keys?.[0];
  return `${action?.title.replace(/…$/, '')}${key ? ` (${keyCaps(key).join('+')})` : ''}`;
}

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement && target.matches('textarea, select, input:not([type=checkbox], [type=radio])');

/** Runs the action that a key asks for, unless a dialog is open or something nearer took the key. */
export function onKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector('dialog[open]')) return;
  const pressed = chordOf(event);
  const fits = (action: Action) =>
    action.keys?.some((key) => key.toLowerCase() === pressed) && (action.whileTyping || !isTyping(event.target));
  const action = actions.find((candidate) => fits(candidate) && isEnabled(candidate));
  if (!action) return;
  event.preventDefault();
  runAction(action.id);
}
