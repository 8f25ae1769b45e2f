/** What happens between the page loading and the first screen. */
import { effect } from '@preact/signals';
import { render } from 'preact';
import { backend, type Launch } from '../../backend';
import { actions, defineActions, inAnalysis, isEnabled, MENUS, onKey, runAction } from '../../state/actions';
import { analysis } from '../../state/analysis';
import { attempt } from '../../state/notices';
import { asInputs, followChanges, openReport, openSample, reopen, screen } from '../../state/opening';
import { showView } from '../../state/place';
import { dialog, dropTargets, views } from '../../state/registry';
import { loadSettings } from '../../state/settings';
import { importFiles } from '../review/sharing';
import { App, dragging } from './App';

export async function start(): Promise<void> {
  backend.listen((event) => {
    if (event.type === 'action' && !dialog.peek()) runAction(event.id);
    if (event.type === 'closing') runAction('quit');
    if (event.type === 'dragging') dragging.value = event.over;
    if (event.type === 'dropped') {
      dragging.value = false;
      if (event.paths.length === 0) return;
      const target = dropTargets.get(screen.peek());
      if (target) return void target.take(event.paths);
      const areReviews = inAnalysis() && event.paths.every((path) => /\.json$/i.test(path));
      void (areReviews ? attempt(() => importFiles(event.paths)) : openReport(asInputs(event.paths)));
    }
  });
  defineViewActions();
  window.addEventListener('keydown', onKey);
  const fonts = Promise.allSettled([...document.fonts].map((face) => face.load()));
  const [launch] = await Promise.all([backend.launch(), attempt(loadSettings)]);
  const opening = open(launch);
  // While a report opens there is no start screen to flash by.
  if (opening) screen.value = null;
  else if (launch.library) screen.value = 'library';
  // Text that came before its font would be laid out twice, the first time after a search of the system's fonts.
  await fonts;
  render(<App />, document.body);
  if (opening && !(await opening)) screen.value = 'start';
  mirrorToDesktop();
  followChanges();
}

function open({ paths, repo, commit, sample, analysis: id }: Launch): Promise<boolean> | undefined {
  if (id !== null) return reopen(id);
  if (paths.length > 0 || repo) return openReport(asInputs(paths), repo, commit);
  return sample ? openSample(sample) : undefined;
}

function defineViewActions(): void {
  defineActions(
    views.map(({ name, title }, index) => ({
      id: `view.${name}`,
      title: `Show ${title}`,
      menu: 'View',
      keys: index < 9 ? [String(index + 1)] : [],
      run: () => showView(name),
    })),
  );
}

/** Keeps the window's title and native menus up to date. */
function mirrorToDesktop(): void {
  effect(() => void backend.setTitle(analysis.value && !screen.value ? `${analysis.value.system} – Loci` : 'Loci'));
  let sent = '';
  effect(() => {
    const groups = MENUS.map((title) => ({
      title,
      items: actions
        .filter((action) => action.menu === title)
        .sort((a, b) => Number(a.id === 'quit') - Number(b.id === 'quit'))
        .map((action) => ({
          id: action.id,
          title: action.title,
          enabled: isEnabled(action),
          // A native accelerator takes its key from text fields too.
          accelerator: (action.whileTyping && action.keys?.[0]?.replace('Mod', 'CmdOrCtrl')) || null,
        })),
    })).filter((group) => group.items.length > 0);
    if (JSON.stringify(groups) !== sent) void attempt(() => backend.setMenu(groups));
    sent = JSON.stringify(groups);
  });
}
