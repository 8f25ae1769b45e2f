/** What happens between the page loading and the first screen. */
import { render } from 'preact';
import { backend } from '../../backend';
import { defineActions, inAnalysis, isTyping, onKey, runAction } from '../../state/actions';
import { call } from '../../state/analysis';
import { followAddress } from '../../state/browserTrail';
import { attempt, notify } from '../../state/notices';
import { asInputs, followChanges, openReport, openWith, screen } from '../../state/opening';
import { followScreenSize } from '../../state/phone';
import { showView } from '../../state/place';
import { answered } from '../../state/query';
import { dialog, droppedFiles, dropTargets, views } from '../../state/registry';
import { followRestores, takeRestart } from '../../state/restoration';
import { loadSettings } from '../../state/settings';
import { App, dragging } from './App';
import { MENUS_DELAY_MS, mirrorToDesktop } from './desktop';
import { readAhead } from './readAhead';

/** A report that takes longer to open shows its progress. */
const BLANK_AT_MOST_MS = 250;

export async function start(): Promise<void> {
  backend.listen((event) => {
    if (event.type === 'action' && !dialog.peek()) runAction(event.id);
    if (event.type === 'closing') runAction('quit');
    if (event.type === 'dragging') dragging.value = event.over;
    if (event.type === 'dropped') {
      dragging.value = false;
      takeDropped(event.paths);
    }
  });
  defineViewActions();
  if (backend.readOnly) followScreenSize();
  else window.addEventListener('contextmenu', keepMenuForText);
  window.addEventListener('keydown', onKey);
  // Text that came before its font would be laid out twice, the first time after a search of the system's fonts.
  const upright = [...document.fonts].filter((face) => face.style !== 'italic');
  const fonts = Promise.allSettled(upright.map((face) => face.load()));
  const prepared = Promise.all([fonts, attempt(loadSettings)]);
  let otherwise = 'start';
  // While a report opens there is no start screen to flash by.
  screen.value = null;
  const restarted = takeRestart();
  const opening = openWith(async (options) => {
    if (restarted) {
      await prepared;
      // The backup may be from before this analysis was first opened.
      return restarted.shown ? call('reopen', { id: restarted.shown }, options).catch(() => null) : null;
    }
    const [{ opened, library }] = await Promise.all([backend.launch(options), prepared]);
    if (library) otherwise = 'library';
    return opened;
  });
  await prepared;
  paintOnceAfter(opening.then(answered));
  render(<App />, document.body);
  if (!(await opening)) screen.value = otherwise;
  setTimeout(mirrorToDesktop, MENUS_DELAY_MS);
  followChanges();
  if (restarted) notify(restarted.message);
  if (backend.readOnly) return followAddress();
  followRestores();
  readAhead();
}

/** Painting the panes while they are still empty would hold up the replies that fill them. */
function paintOnceAfter(filled: Promise<unknown>): void {
  const show = () => document.body.style.removeProperty('opacity');
  document.body.style.opacity = '0';
  setTimeout(show, BLANK_AT_MOST_MS);
  void filled.finally(show);
}

/** Away from text to copy or edit, the web view's menu offers only a browser's Back and Reload. */
function keepMenuForText(event: MouseEvent): void {
  if (!isTyping(event.target) && getSelection()?.isCollapsed !== false) event.preventDefault();
}

function takeDropped(paths: string[]): void {
  if (paths.length === 0) return;
  const target = dropTargets.get(screen.peek());
  const kind = droppedFiles.find(({ named }) => paths.every((path) => named.test(path)));
  if (target) target.take(paths);
  else if (kind && inAnalysis()) void attempt(() => kind.take(paths));
  else void openReport(asInputs(paths));
}

function defineViewActions(): void {
  const numbered = views.filter(({ key }) => !key).slice(0, 9);
  const digits = new Map(numbered.map(({ name }, index) => [name, [String(index + 1)]]));
  defineActions(
    views.map(({ name, title, key }) => ({
      id: `view.${name}`,
      title: `Show ${title}`,
      menu: 'View',
      keys: key ? [key] : (digits.get(name) ?? []),
      run: () => showView(name),
    })),
  );
}
