/** The window on untrusted text and odd files, and in unusual surroundings. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { member, quote, record, repository } from './support/fixtures.mjs';
import { loci, sample, scratch, until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
const ODD = '记忆 #1 100%/a b.py';

let window;
const browser = scratch();
const opened = join(browser, 'opened');
before(async () => {
  const { repo, commit } = repository({
    [ODD]: `first = 1\r\nsecond = "${MARKUP}"\rthird = 3\n`,
    'logo.png': Buffer.from([0x89, 0x50, 0, 0, 1, 2]),
    'app.min.js': `${'a=1;'.repeat(100_000)}last();`,
  });
  const links = '[web](https://localhost/page), [script](javascript:alert(1)), [file](file:///etc/hosts)';
  const records = [
    record(
      'MEM-OBJ-odd',
      `Odd \`${MARKUP}\``,
      `${MARKUP} ${links}\n\n![far](https://localhost/far.png)\n\n${quote('third = 3', ODD)}`,
    ),
    record('MEM-OBJ-small', 'Minified', quote('last();', 'app.min.js')),
    record('MEM-OBJ-lost', 'Lost', quote('fourth = 4', ODD)),
  ];
  // This stands in for the system's browser. It notes its address, and a setting of the web view that it must not get.
  writeFileSync(join(browser, 'xdg-open'), `#!/bin/sh\necho "$1$JSC_useDFGJIT" >> '${opened}'\n`);
  chmodSync(join(browser, 'xdg-open'), 0o755);
  const report = member(records, commit, join(scratch(), '报告 #2 50%'));
  window = await openWindow({ args: [report, '--repo', repo], env: { PATH: `${browser}:${process.env.PATH}` } });
});
after(() => window.close());

test('markup in a report or in source stays text, and no image is loaded', async () => {
  await window.click('.record-row', 'Odd');
  await window.see('.code-line[data-line="2"]', MARKUP);
  await window.see('.code-line.quoted[data-line="2"]', 'third = 3');
  await window.see('.pane-dossier h2', MARKUP);
  await window.see('.dossier-body', '<script>');
  await window.click('.tabs button', 'Report');
  await window.see('.member-text', '<script>');
  assert.deepEqual(await window.texts('main :is(img, script, iframe, a[href])'), []);
});

test('only a web link opens the browser, and only on a click', async () => {
  await window.click('.record-row', 'Odd');
  await window.see('.dossier-body a.external', 'web');
  assert.ok(!(await window.texts('.dossier-body a')).some((text) => ['script', 'file'].includes(text)));
  assert.ok(!existsSync(opened));
  await window.click('.dossier-body a.external', 'web');
  assert.equal(await until(() => readFileSync(opened, 'utf8'), 'the browser'), 'https://localhost/page\n');
});

test('the page may neither open other links nor use Tauri’s own commands', async () => {
  const attempt = (name, args) =>
    globalThis.__TAURI_INTERNALS__.invoke(name, args).then(
      () => 'allowed',
      (refusal) => JSON.stringify(refusal),
    );
  assert.match(await window.run(attempt, 'open_url', { url: `file://${browser}` }), /only http and https/);
  assert.match(await window.run(attempt, 'plugin:window|title', { label: 'main' }), /not allowed/);
  assert.match(await window.run(attempt, 'plugin:dialog|open', { options: {} }), /not allowed/);
});

test('a missing quote, a minified file and a binary one each say what they are', async () => {
  await window.click('.record-row', 'Lost');
  await window.see('.source-note.unverified', 'not found');
  assert.deepEqual(await window.texts('.code-line.quoted'), []);
  await window.click('.record-row', 'Minified');
  await window.see('.source-note', 'Lines are cut');
  const overhang = () => {
    const right = (selector) => document.querySelector(selector).getBoundingClientRect().right;
    return right('.code-line.quoted code') - right('.code');
  };
  assert.ok((await window.run(overhang)) <= 0, 'a quoted line wraps inside its pane');
  await window.press('t');
  await window.click('.tree-row', 'logo.png');
  await window.see('.pane-source .empty', 'binary');
});

test('a failure in one pane leaves the others working, and offers its details', async () => {
  await window.run(() => {
    const { Collator } = Intl;
    Intl.Collator = function () {
      Intl.Collator = Collator;
      throw new Error('a planted fault');
    };
  });
  await window.click('.tabs button', 'Table');
  await window.click('.pane-view .view-bar button', 'Objects');
  await window.click('thead button', 'Record');
  await window.click('.pane-view .empty button', 'Copy details');
  await window.see('.notice', 'Copied');
  assert.match(window.clipboard(), /a planted fault/);
  await window.click('.record-row', 'Odd');
  await window.see('.code-line.quoted', 'third = 3');
  await window.click('.pane-view .empty button', 'Try again');
  await window.see('th[aria-sort=ascending]');
});

test('at 200% the window lays out as at 100%', async (t) => {
  const scaled = await openWindow({ size: [2560, 1440], env: { GDK_SCALE: '2' } });
  t.after(() => scaled.close());
  await scaled.see('.scene-card', 'Rule book');
  const measure = () => [devicePixelRatio, innerWidth, document.documentElement.scrollWidth];
  assert.deepEqual(await scaled.run(measure), [2, 1280, 1280]);
});

test('on NVIDIA’s driver the web view starts without DMA-BUF, unless the user chose otherwise', async () => {
  const NVIDIA = { __GLX_VENDOR_LIBRARY_NAME: 'nvidia' };
  for (const [env, wanted] of [
    [NVIDIA, '1'],
    [{ ...NVIDIA, WEBKIT_DISABLE_DMABUF_RENDERER: '0' }, '0'],
  ]) {
    const other = await openWindow({ args: ['--sample', 'atlas'], env });
    try {
      await other.see('.toolbar h1', 'Atlas');
      const page = String(execFileSync('pgrep', ['-g', String(other.driver.pid), 'WebKitWebProc'])).split('\n')[0];
      const variables = readFileSync(`/proc/${page}/environ`, 'utf8').split('\0');
      assert.ok(variables.includes(`WEBKIT_DISABLE_DMABUF_RENDERER=${wanted}`));
    } finally {
      other.close();
    }
  }
});

test('two windows on one data folder both show what is written', async (t) => {
  const home = scratch();
  const windows = [await openWindow({ home }), await openWindow({ home })];
  t.after(() => windows.forEach((each) => each.close()));
  for (const each of windows) await each.click('.record-row', 'Task log');
  loci(home, ['note', 'add', sample(home).report, '--record', 'MEM-OBJ-task-log', '--text', 'Seen by both']);
  for (const each of windows) await each.see('.pane-dossier', 'Seen by both');
});
