import './shell.css';
import { effect, signal } from '@preact/signals';
import { backend } from '../../backend';
import { always, defineActions, inAnalysis, type Action } from '../../state/actions';
import { AREAS, toggle, type Area } from '../../state/layout';
import { screen } from '../../state/opening';
import { back, canGoBack, canGoForward, forward, go, selection } from '../../state/place';
import { showDialog } from '../../state/registry';
import { saveSettings, setting } from '../../state/settings';
import { Glossary } from './Glossary';
import { KeyHelp } from './KeyHelp';
import { layoutActions } from './layouts';
import { Problems } from './Problems';

/** Null follows the system. */
const theme = setting<'light' | 'dark' | null>('theme', null);
const systemQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(systemQuery.matches);
systemQuery.onchange = () => (systemIsDark.value = systemQuery.matches);
const shownTheme = () => theme.value ?? (systemIsDark.value ? 'dark' : 'light');
effect(() => void (document.documentElement.dataset.theme = shownTheme()));
let nativeTheme: typeof theme.value = null;
theme.subscribe((chosen) => void (chosen !== nativeTheme && backend.setTheme?.((nativeTheme = chosen))));

function focusArea(step: number): void {
  const panes = [...document.querySelectorAll<HTMLElement>('.pane')];
  const at = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((Math.max(at, step < 0 ? 0 : -1) + step) % panes.length);
  // After a click, WebKit would draw no ring.
  (pane?.querySelector<HTMLElement>('[data-focus-first]') ?? pane)?.focus({ focusVisible: true });
}

const areaAction = ([area, title]: [string, string], index: number): Action => ({
  id: `area.${area}`,
  title: `Collapse or expand the ${title}`,
  menu: 'View',
  submenu: 'Layout',
  keys: [`Mod+${index + 1}`],
  whileTyping: true,
  run: () => toggle(area as Area),
});

defineActions([
  {
    id: 'home',
    title: 'Start screen',
    menu: 'File',
    keys: ['Mod+Shift+H'],
    whileTyping: true,
    writes: true,
    enabled: always,
    run: () => (screen.value = 'start'),
  },
  {
    id: 'quit',
    title: 'Quit',
    menu: 'File',
    keys: ['Mod+Q'],
    whileTyping: true,
    writes: true,
    enabled: always,
    run: () => saveSettings().then(backend.quit),
  },
  {
    id: 'back',
    title: 'Back',
    menu: 'Go',
    keys: ['Alt+ArrowLeft', 'Mod+['],
    enabled: () => inAnalysis() && canGoBack.value,
    run: back,
  },
  {
    id: 'forward',
    title: 'Forward',
    menu: 'Go',
    keys: ['Alt+ArrowRight', 'Mod+]'],
    enabled: () => inAnalysis() && canGoForward.value,
    run: forward,
  },
  {
    id: 'area.next',
    title: 'Focus the next area',
    menu: 'Go',
    keys: ['F6'],
    whileTyping: true,
    run: () => focusArea(1),
  },
  {
    id: 'area.previous',
    title: 'Focus the previous area',
    menu: 'Go',
    keys: ['Shift+F6'],
    whileTyping: true,
    run: () => focusArea(-1),
  },
  {
    id: 'deselect',
    title: 'Clear the selection',
    menu: 'Go',
    keys: ['Escape'],
    enabled: () => inAnalysis() && selection.value !== null,
    run: () => go({ selection: null }),
  },
  { id: 'problems', title: 'Problems…', menu: 'View', keys: ['!'], run: () => showDialog(<Problems />) },
  ...layoutActions,
  ...Object.entries(AREAS).map(areaAction),
  {
    id: 'theme',
    title: 'Switch between light and dark',
    menu: 'View',
    enabled: always,
    run: () => (theme.value = shownTheme() === 'dark' ? 'light' : 'dark'),
  },
  {
    id: 'theme.system',
    title: "Follow the system's theme",
    menu: 'View',
    enabled: () => theme.value !== null,
    run: () => (theme.value = null),
  },
  { id: 'keys', title: 'Keys…', menu: 'Help', keys: ['?', 'F1'], enabled: always, run: () => showDialog(<KeyHelp />) },
  { id: 'glossary', title: 'The method’s words…', menu: 'Help', enabled: always, run: () => showDialog(<Glossary />) },
]);

// The side buttons of a mouse. A browser has them go back and forward by itself.
if (!backend.readOnly)
  window.addEventListener('mouseup', ({ button }) => (button === 3 ? back() : button === 4 && forward()));
