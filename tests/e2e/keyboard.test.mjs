/** Working without a mouse, what assistive tools are told, and what a restart brings back. */
import assert from 'node:assert/strict';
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
