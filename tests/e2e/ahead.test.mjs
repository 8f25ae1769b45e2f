/** What the window fetches before it is asked to, or in two parts. */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { member, quote, record, repository } from './support/fixtures.mjs';
import { until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

const NAMES = [...'abcdefghijklmnopqrst'];

let window;
before(async () => {
  const code = NAMES.map((name) => [`app/${name}.py`, `${'pass\n'.repeat(200)}shelf_${name} = []\n`]);
  // Each leads to the next.
  const chain = NAMES.map((name, at) => [
    `chain/${name}.py`,
    `from chain.${NAMES[at + 1]} import step_${NAMES[at + 1]}\ndef step_${name}(): return step_${NAMES[at + 1]}()\n`,
  ]);
  const many = Array.from({ length: 2500 }, (_, index) => [`zoo/${String(index).padStart(4, '0')}.txt`, '']);
  const { repo, commit } = repository(Object.fromEntries([...code, ...chain, ...many]));
  const records = NAMES.map((name) => record(`MEM-OBJ-${name}`, name, quote(`shelf_${name} = []`, `app/${name}.py`)));
  window = await openWindow({ args: [member(records, commit), '--repo', repo] });
});
after(() => window.close());

test('a folder that is listed in two parts has its last file', async () => {
  await window.click('.tree-row', 'zoo');
  await until(async () => {
    await window.press('End');
    return (await window.texts('.tree-row[aria-selected=true]'))[0] === '2499.txt';
  }, 'the last file');
});

test('a record that was never selected shows with no call', async () => {
  const showsAtOnce = async (id) => {
    document.querySelector(`.record-row[data-record="${id}"]`).click();
    // No reply can arrive between microtasks.
    for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    return document.querySelector(`[data-dossier="${id}"]`) && document.querySelector('.code-line.quoted')?.textContent;
  };
  // Reading ahead gives no sign of having ended, so each try takes a new record.
  for (const name of NAMES) {
    const shown = await window.run(showsAtOnce, `MEM-OBJ-${name}`);
    if (shown) return assert.equal(shown, `201shelf_${name} = []`);
    await sleep(2000);
  }
  assert.fail('none was read ahead');
});

test('a definition that a name in view leads to shows in its colours with no call', async () => {
  await window.see('.index-status[data-state=ready]');
  await window.press('Ctrl+k');
  await window.type('@step_a');
  await window.click('.palette [role=option]', 'step_a');
  const showsAtOnce = async (name) => {
    const line = document.querySelector('.code-line[data-line="2"] > code');
    const range = new Range();
    range.selectNodeContents(line);
    const { right, top } = range.getBoundingClientRect();
    line.dispatchEvent(
      new MouseEvent('click', { bubbles: true, ctrlKey: true, clientX: right - 30, clientY: top + 8 }),
    );
    for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    return document.querySelector(`.code[data-path="chain/${name}.py"] .selected .token-keyword`)?.textContent;
  };
  for (const [at, name] of NAMES.slice(1).entries()) {
    await window.see('.name-picked', `step_${NAMES[at]}`);
    await window.see('.symbol-bar[data-indexed=true]');
    await sleep(1000);
    const shown = await window.run(showsAtOnce, name);
    if (shown) return assert.equal(shown, 'def');
  }
  assert.fail('none was read ahead');
});

test('a page that is reloaded opens the analysis again', async () => {
  await window.send('/refresh', {});
  await window.see('.status-line', '20 of 20 quotes verified');
});
