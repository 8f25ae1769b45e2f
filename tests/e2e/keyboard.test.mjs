/** Working without a mouse, what assistive tools are told, and what a restart brings back. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

let window;
before(async () => {
  window = await openWindow();
  await window.see('.scene-card');
});
after(() => window.close());

async function find(text, result) {
  await window.press('Ctrl+k');
  await window.see('.palette input:focus');
  await window.type(text);
  await window.see('.palette [role=option]', result);
  const position = (await window.texts('.palette [role=option]')).findIndex((option) => option.match(result));
  await window.press(...Array(position).fill('ArrowDown'), 'Enter');
}

test('Ctrl-K finds records, files, the report’s text and commands', async () => {
  await find('closed pla', 'Closed places');
  await window.see('.dossier-body[data-dossier=MEM-OBJ-closures]');
  await find('town.py', /^errand\/town.py$/);
  await window.see('.code[data-path="errand/town.py"]');
  await find('calls it decay', 'reconciliation:');
  await window.see('.passage.arrived', 'calls it decay');
  await find('show map', 'Show Map');
  await window.see('.scene[data-view=map]');
});

test('? lists the keys, F6 visits each area with a visible focus, and arrows walk the records', async () => {
  await window.press('?');
  await window.see('.key-help', 'Next quote');
  await window.press('Escape');
  await window.gone('dialog');
  const visited = new Set();
  for (let step = 0; step < 4; step++) {
    await window.press('F6');
    visited.add(await window.run(() => document.querySelector(':focus-visible')?.closest('.pane').ariaLabel));
  }
  assert.deepEqual([...visited].toSorted(), ['Dossier', 'Records', 'Source', 'View']);
  await window.click('.record-row', 'Task log');
  await window.press('ArrowDown');
  await window.see('.dossier-body[data-dossier=MEM-OBJ-links]');
});

test('no view breaks a WCAG AA rule that axe-core can check, in either theme', async () => {
  await window.click('.record-row', 'Score the rules shown');
  const faults = new Set();
  for (const title of await window.texts('.tabs button')) {
    await window.click('.tabs button', title);
    await window.see('.pane-view :is(.scene-card, .pane-body, .empty)');
    for (const theme of ['light', 'dark']) {
      await window.setTheme(theme);
      (await window.audit()).forEach((fault) => faults.add(fault));
    }
  }
  assert.deepEqual([...faults], []);
});

test('sizes, collapsed areas, the view and the selection return after a restart', async () => {
  const width = () => window.run(() => Math.round(document.querySelector('.side').getBoundingClientRect().width));
  await window.click('.record-row', 'Score the rules shown');
  await window.click('.tabs button', 'Table');
  const first = await width();
  const [x, y] = await window.point('.splitter[aria-label*="Dossier and source"]');
  await window.drag([x, y], [x - 80, y]);
  await until(async () => (await width()) > first + 60, 'the side to widen');
  const dragged = await width();
  await window.press('Ctrl+1');
  await window.see('.rail', 'Records');

  await window.restart(['--sample']);
  await window.see('.tabs [aria-selected=true]', 'Table');
  await window.see('.dossier-body[data-dossier=RT-RTE-score-rules]');
  await window.see('.rail', 'Records');
  assert.equal(await width(), dragged);
});

test('keys go by their place under a Russian layout, and by their letter under AZERTY and Dvorak', async (t) => {
  const typing = await openWindow();
  t.after(() => typing.close());
  const run = (program, ...args) =>
    execFileSync(program, args, { env: { ...process.env, DISPLAY: typing.display.name } });
  // X's codes for the keys that type these on a US keyboard. The driver would bypass the layout.
  const PLACES = { w: 25, i: 31, a: 38, c: 54, z: 52, '/': 61 };
  const press = (place, held = '') => run('xdotool', 'key', `${held}${PLACES[place]}`);
  await typing.click('.record-row');
  run('xdotool', 'mousemove', '5', '700', 'search', '--onlyvisible', '--name', 'Loci$', 'windowfocus', '--sync');
  for (const [layout, verdict, undo] of [
    [['ru'], 'c', 'z'],
    [['fr'], 'a', 'w'],
    [['us', '-variant', 'dvorak'], 'i', '/'],
  ]) {
    // The first key makes xdotool's keyboard the one that the layout is set for.
    run('xdotool', 'key', 'shift');
    run('setxkbmap', ...layout);
    press(verdict);
    // Under AZERTY it is a question, which asks for its reason.
    if (layout[0] === 'fr') await typing.see('.reason-form').then(() => run('xdotool', 'key', 'Return'));
    await typing.see('.status-review', '1 of 25');
    press(undo, 'ctrl+');
    await typing.see('.status-review', '0 of 25');
  }
});

test('an action in a native submenu runs once it applies', async (t) => {
  const shown = await openWindow();
  t.after(() => shown.close());
  const xdotool = (...args) => execFileSync('xdotool', args, { env: { ...process.env, DISPLAY: shown.display.name } });
  xdotool('mousemove', '5', '700', 'search', '--onlyvisible', '--name', 'Loci$', 'windowfocus', '--sync');
  await shown.click('.record-row');
  await shown.see('.code-line');
  // Go, from its end: Compare, the library's two, the palette's two, In the code. There, Outline is the fifth.
  const keys = ['F10', 'Right', 'Right', ...Array(6).fill('Up'), 'Right', ...Array(4).fill('Down'), 'Return'];
  // The menus follow the page after a moment, so the first try may come too soon.
  await until(() => {
    xdotool('sleep', '0.5', 'key', '--delay', '100', ...keys, 'sleep', '1');
    return shown.run(() => document.querySelector('.symbol-panel')?.textContent.includes('Outline'));
  }, 'the outline');
});
