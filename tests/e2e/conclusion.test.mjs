/** Writing the conclusion in the window and on the command line, and seeing it in the memo. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loci, sample, scratch, until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

test('the command line writes, replaces, lists and deletes a conclusion', () => {
  const home = scratch();
  const { report } = sample(home);
  const run = (...args) => loci(home, ['conclusion', report, ...args]);
  const file = join(scratch(), 'conclusion.md');
  assert.equal(run('--text', 'Too early to say').status, 0);
  for (const end of ['\r\n', '\r']) {
    writeFileSync(file, '\uFEFFSound.\n\n- But slow\n'.replaceAll('\n', end));
    assert.equal(run('--file', file).status, 0);
    assert.equal(run().stdout.trimEnd(), 'first reviewer\n  Sound.\n  \n  - But slow');
  }
  assert.equal(run('--text', 'x', '--delete').status, 2);
  assert.equal(run('--delete').status, 0);
  assert.deepEqual([run().stdout, run('--delete').status], ['', 2]);
});

test('a conclusion is written in the export dialog, shows in the memo, and is edited in Review', async (t) => {
  const home = scratch();
  const { report, repo } = sample(home);
  const window = await openWindow({ home, args: [report, '--repo', repo] });
  t.after(() => window.close());
  await window.see('.scene-card');
  await window.press('Ctrl+e');
  await window.click('[data-format=memo-html]');
  await window.click('.export-dialog button', 'Write your conclusion');
  await window.see('.export-dialog textarea:focus');
  await window.type('> It never forgets.');
  await window.press('Enter', 'Enter');
  await window.type('It should.');
  await window.press('Ctrl+Enter');
  const memo = () => window.run(() => document.querySelector('iframe.dressed').contentDocument.body.innerText);
  await until(async () => /Conclusion by first reviewer[^]*It should\./.test(await memo()), 'the conclusion');
  await window.click('.export-dialog footer button', 'Cancel');

  await window.command('Write your conclusion');
  await window.see('.review-list textarea:focus');
  await window.press('Ctrl+End');
  await window.type(' Soon.');
  await window.press('Ctrl+Enter');
  await window.see('.review-list .conclusion', 'It should. Soon.');
  assert.deepEqual(await window.texts('.review-list .conclusion blockquote'), ['It never forgets.']);
  assert.deepEqual(await window.audit(), []);
  assert.match(loci(home, ['conclusion', report]).stdout, /^first reviewer\n {2}> It never[^]*Soon\.\s*$/);

  await window.click('[aria-label="Delete the conclusion"]');
  await window.gone('.conclusion');
  await window.click('.notice button', 'Undo');
  await window.see('.review-list .conclusion', 'Soon.');
});
