/** Definitions, references and callers: on the command line, in the window and in the explorer. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { inBrowser, openBrowser } from './support/browser.mjs';
import { member, quote, record, repository } from './support/fixtures.mjs';
import { loci, scratch, until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

const BOX = `class Box:
    def __init__(self):
        self.rows = []

    def save(self, recipe):
        self.rows.append(recipe)

    def count(self):
        return len(self.rows)


class Tin:
    def save(self, biscuit):
        pass
`;

const COOK = `from app.box import Box
from app.secret_shelf import season


def cook_dish(dish):
    box = Box()
    box.save(season(dish))


def tidy_up(thing):
    thing.save(None)
${'\n'.repeat(200)}
def dinner():
    print("🍲", cook_dish("soup"))
`;

const { repo, commit } = repository({
  'app/box.py': BOX,
  'app/cook.py': COOK,
  'app/secret_shelf.py': 'def season(dish):\n    return dish\n',
  'app/Main.java': 'class Main {}\n',
});
const [STORE, ROUTE] = ['MEM-OBJ-recipe-box', 'MEM-RTE-cook'];
const report = member(
  [
    record(STORE, 'Recipe box', `\`save\` adds to \`rows\`.\n\n${quote('self.rows.append(recipe)', 'app/box.py')}`),
    record(
      ROUTE,
      'Cook a dish',
      `Progression: an order → \`cook_dish\` → \`Box.count\`.\n\n${quote('box.save(season(dish))', 'app/cook.py')}`,
    ),
    record('MEM-OBJ-leftovers', 'Leftovers', 'Some `save` may keep them, as `recipe.txt` says, until tidy_up runs.'),
  ],
  commit,
);

test('`loci symbol` answers for each place in order, with no report, and stores nothing', () => {
  const home = scratch();
  const places = [
    'app/cook.py:7:9',
    './app/cook.py:11:11',
    'app/cook.py:214:16',
    'app/Main.java:1:7',
    'app/box.py:4:1',
  ];
  const { status, stdout, stderr } = loci(home, ['symbol', ...places, '--repo', repo, '--json']);
  assert.equal(status, 0, stderr);
  const [save, guessed, afterEmoji, java, blank] = JSON.parse(stdout);
  assert.deepEqual(
    [save.name, save.definition.path, save.definition.line, save.candidates],
    ['save', 'app/box.py', 5, []],
  );
  assert.deepEqual(
    save.references.map(({ path, line, access }) => [path, line, access]),
    [['app/cook.py', 7, 'call']],
  );
  assert.deepEqual([guessed.definition, guessed.candidates.map(({ line }) => line)], [null, [5, 13]]);
  assert.equal(afterEmoji.definition.line, 5);
  assert.deepEqual(
    [java.not_indexed, blank.not_indexed, blank.name],
    ['there is no index for its language', null, null],
  );
  assert.match(stderr, /warning: app\/Main.java:1:7: this file is not indexed[^]*note: 1 file not indexed/);
  assert.ok(!existsSync(join(home, 'loci.db')));
});

test('`loci symbol` groups references for a reader, and refuses a place that cannot be', () => {
  const run = (place) => loci(scratch(), ['symbol', place], { cwd: repo });
  assert.match(
    run('app/box.py:9:25').stdout,
    /field Box.rows, at app\/box.py:3:14\n {2}writes:\n.*\n.* in Box.save: .*\n {2}reads:/,
  );
  const refusals = { 'app/box.py:5': /PATH:LINE:COLUMN/, 'box.py:5:9': /not a file of/, 'app/box.py:99:1': /14 lines/ };
  for (const [place, message] of Object.entries(refusals)) {
    assert.equal(run(place).status, 2);
    assert.match(run(place).stderr, message);
  }
});

test('`loci check` builds no index', () => {
  const home = scratch();
  assert.equal(JSON.parse(loci(home, ['check', report, '--repo', repo, '--json']).stdout).anchors.length, 2);
  assert.ok(!existsSync(join(home, 'cache/code-1.db')));
});

let window;
after(() => window?.close());

/** The window, with its index built and this record selected. */
async function showing(id) {
  window ??= await openWindow({ args: [report, '--repo', repo] });
  await window.see('.index-status[data-state=ready]');
  if ((await window.texts('.symbol-panel')).length > 0) await window.click('.symbol-panel header .icon-button');
  await window.command(id);
  await window.see(`.dossier-body[data-dossier="${id}"]`);
}

/** Clicks a word of the code, with a key held if one is given. */
async function clickName(page, line, word, held) {
  await page.see('.symbol-bar[data-indexed=true]');
  const locate = (number, wanted) => {
    const texts = document.createTreeWalker(document.querySelector(`.code-line[data-line="${number}"] > code`), 4);
    while (texts.nextNode() && !texts.currentNode.data.includes(wanted));
    const [range, start] = [new Range(), texts.currentNode.data.indexOf(wanted)];
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + wanted.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const point = await until(() => page.run(locate, line, word), `${word} on line ${line}`);
  await page.holding(held, () => page.pointer(point, 'down', 'up'));
}

test('Ctrl+click goes to a definition, and Back returns to the name', async () => {
  await showing(ROUTE);
  await window.see('.symbol-trail', 'cook_dish');
  await clickName(window, 7, 'save', 'Ctrl');
  await window.see('.code[data-path="app/box.py"] .selected .name-picked', 'save');
  await window.see('.symbol-trail', /Box\s+save/);
  await window.see('.code:focus');
  await window.press('Alt+ArrowLeft');
  await window.see('.code[data-path="app/cook.py"]:focus .quoted .name-picked', 'save');
});

test('the keys reach a name, its definition and its references', async () => {
  await showing(STORE);
  await window.see('.symbol-trail', 'save');
  await window.press('.', '.');
  await window.see('.name-picked', 'rows');
  await window.press('F12');
  await window.see('.code-line.selected', 'self.rows = []');
  await window.press('Shift+F12');
  await window.see('.symbol-panel [aria-label=Writes]', /Box.__init__[^]*Box.save[^]*Quoted by\s+Recipe box/);
  await window.see('.symbol-panel [aria-label=Reads]', 'Box.count');
  await window.see('.symbol-panel', 'There may be more in 1 file not indexed');
  for (const theme of ['dark', 'light']) {
    await window.setTheme(theme);
    assert.deepEqual(await window.audit(), []);
  }
  await window.click('.reference .symbol-row', 'Box.save');
  await window.press('ArrowDown');
  await window.see('.code-line.selected', 'len(self.rows)');
  await window.press('Escape');
  await window.gone('.symbol-panel');
  await window.see('.pane-view');
});

test('callers open further, with guesses marked, and callees lead back', async () => {
  await showing(STORE);
  await window.see('.symbol-trail', 'save');
  await window.press('h');
  await window.see('.call-row', /tidy_up\s+guess/);
  await window.see('.symbol-panel:focus');
  await window.press('ArrowRight');
  await window.see('.call-tree .call-tree .symbol-row', 'dinner');
  await window.press('ArrowLeft');
  await window.gone('.call-tree .call-tree');
  await window.click('.call-row .symbol-row', 'cook_dish');
  await window.press('ArrowRight');
  await window.click('.call-tree .call-tree .symbol-row', 'dinner');
  await window.see('.selected .name-picked', 'cook_dish');
  assert.deepEqual(await window.audit(), []);
  await window.press('Shift+H');
  await window.see('.call-row', 'season');
  const callees = await window.texts('.call-row .symbol-name');
  assert.deepEqual(callees, ['Box.__init__', 'Box.save', 'season']);
});

test('a name whose definition is unknown lists guesses, and goes nowhere', async () => {
  await showing(ROUTE);
  await clickName(window, 11, 'save', 'Ctrl');
  await window.see('.symbol-panel', /not known[^]*guess[^]*Box.save[^]*Tin.save/i);
  await window.see('.code[data-path="app/cook.py"]');
});

test('a name in a record or a step leads to its definition, and a guess says so', async () => {
  await showing(STORE);
  await window.click('.dossier a.name', 'rows');
  await window.see('.code-line.selected', 'self.rows = []');
  await window.gone('.symbol-guessed');

  await showing('MEM-OBJ-leftovers');
  await window.click('.dossier a.name', 'save');
  await window.click('.symbol-guesses .symbol-row', 'Tin.save');
  await window.see('.code-line.selected', 'biscuit');
  await window.see('.symbol-guessed', 'by name alone');
  await window.click('.dossier a.name.unmarked', 'tidy_up');
  await window.see('.code-line.selected', 'def tidy_up');
  await window.click('.dossier a.name', 'recipe.txt');
  await window.see('.search-results', 'is not found');

  await showing(ROUTE);
  await window.click('.tabs button', 'Route');
  await window.click('.scene-name', 'Box.count');
  await window.see('.code-line.selected', 'def count');
  await window.click('.tabs button', 'Map');
});

test('the outline and the palette lead to symbols, and Shift+N drafts one', async () => {
  await showing(STORE);
  await window.see('.symbol-trail', 'save');
  await window.press('o');
  await window.see('.symbol-outline [aria-current=true]', /save\s+1\s+5/);
  assert.deepEqual(await window.texts('.symbol-outline .symbol-name'), [
    'Box',
    '__init__',
    'rows',
    'save',
    'count',
    'Tin',
    'save',
  ]);
  await window.see('.symbol-filter input:focus');
  await window.type('cou');
  await window.press('Enter');
  await window.see('.code-line.selected', 'def count');

  const drafted = async (label, kind, quoted) => {
    await window.press('Shift+N');
    await window.see('.quote-preview pre', quoted);
    assert.equal(await window.run(() => document.querySelector('[name=label]').value), label);
    await window.see('.draft-dialog .segments [aria-pressed=true]', kind);
    await window.press('Escape');
    await window.gone('.draft-dialog');
  };
  await drafted('Box.count', 'Route', /def count[^]*return len/);
  await window.press('Ctrl+k');
  await window.type('@tin');
  await window.click('.palette [role=option]', 'Tin');
  await window.see('.code-line.selected', 'class Tin');
  await drafted('Tin', 'Object', /class Tin[^]*pass/);
});

test('a file in another language says that it has no index, and is counted', async () => {
  await showing(STORE);
  await window.click('.index-status', '3 files indexed, 1 skipped');
  await window.click('.index-dialog summary', 'there is no index for its language');
  await window.click('.index-dialog .symbol-row', 'Main.java');
  await window.see('.symbol-bar', 'Not indexed: there is no index for its language');
  await window.press('Shift+F12');
  await window.see('.notice', 'This file is not indexed');
  await window.gone('.symbol-panel');
});

test('indexing can be cancelled and started again, and the code reads meanwhile', async (t) => {
  const slow = await openWindow({ args: [] });
  t.after(() => slow.close());
  // The first request for the index never arrives, as if the repository were huge.
  await slow.run(() => {
    const real = globalThis.fetch;
    globalThis.fetch = (url, options) => {
      if (!String(options?.body).includes('index_code')) return real(url, options);
      globalThis.fetch = real;
      return new Promise(() => {});
    };
  });
  await slow.click('button', 'Errand');
  await slow.command('RT-RTE-score-rules');
  await slow.see('.code-line.quoted');
  await slow.see('.symbol-bar', 'Indexing');
  const buttons = () =>
    slow.run(() =>
      [...document.querySelectorAll('.status-line button:not(.status-finds, [data-action="index.cancel"])')].map(
        (button) => button.getBoundingClientRect().x,
      ),
    );
  const before = await buttons();
  await slow.click('[data-action="index.cancel"]');
  await slow.see('.index-status', 'Code not indexed');
  await slow.click('.dossier a.name', 'RuleBook.credit');
  await slow.click('.search-results .hit', 'def credit');
  await slow.click('.symbol-bar a', 'Index it');
  await slow.see('.symbol-trail', /RuleBook\s+credit/);
  await slow.see('.status-finds');
  assert.deepEqual(await buttons(), before, 'the index moves no button of the status line');
});

test('the explorer follows definitions among its files, and names no other', inBrowser, async (t) => {
  const path = join(scratch(), 'explorer.html');
  const { status, stderr } = loci(scratch(), [
    'export',
    report,
    '--repo',
    repo,
    '--format',
    'explorer',
    '--output',
    path,
  ]);
  assert.equal(status, 0, stderr);
  assert.ok(!readFileSync(path, 'utf8').includes('secret_shelf.py'));
  const browser = await openBrowser();
  t.after(() => browser.close());
  await browser.open(path, `#view=map&record=${ROUTE}`);
  await clickName(browser, 7, 'season', 'Ctrl');
  await browser.see('.notice', 'This copy holds no definition of “season”');
  await clickName(browser, 7, 'save', 'Ctrl');
  await browser.see('.code[data-path="app/box.py"] .selected', 'def save(self, recipe)');
  await browser.click('.dossier a.name', 'cook_dish');
  await browser.see('.code-line.selected', 'def cook_dish');
  await browser.press('o');
  await browser.see('.symbol-outline', 'tidy_up');
  assert.deepEqual(await browser.complaints(), []);
});
