/** A review in the real window, from the first verdict to the minutes of its meeting. Each test has a new data folder. */
import assert from 'node:assert/strict';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, test } from 'node:test';
import { member, record } from './support/fixtures.mjs';
import { loci, sample, scratch, until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

let home, report, window;
beforeEach(() => {
  home = scratch();
  ({ report } = sample(home));
});
afterEach(() => {
  window?.close();
  window = undefined;
});

async function open(args) {
  window = await openWindow({ home, args });
  await window.see('.scene-card');
}

/** Runs `loci note` on the sample, and returns what it prints: a new note's id. */
function note(author, verb, ...args) {
  const { status, stdout, stderr } = loci(home, ['note', verb, report, ...args], { env: { LOCI_AUTHOR: author } });
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

const noteOn = (id, text, ...more) => note('first reviewer', 'add', '--record', id, '--text', text, ...more);
const notes = () => JSON.parse(loci(home, ['note', 'list', report, '--json']).stdout);
const exported = () => JSON.parse(loci(home, ['export', report, '--format', 'json']).stdout);
const row = (id) => `.record-row[data-record="${id}"]`;
const card = (id) => `.scene-card[data-record="${id}"]`;
const value = (selector) => window.run((field) => document.querySelector(field)?.value, selector);

async function select(id) {
  await window.click(row(id));
  await window.see(`${row(id)}[aria-current=true]`);
}

async function fill(selector, text) {
  await window.click(selector);
  await window.type(text);
}

/** The driver cannot reach the native list of a select. */
const choose = (selector, wanted) =>
  window.run(
    (which, option) => {
      const list = document.querySelector(which);
      list.value = option;
      list.dispatchEvent(new Event('change'));
    },
    selector,
    wanted,
  );

async function writeNote(text) {
  await window.see('.composer textarea:focus');
  await window.type(text);
  await window.press('Ctrl+Enter');
  await window.gone('.composer');
}

async function selectLines(first, last) {
  const number = (line) => `.code-line[data-line="${line}"] .line-number`;
  await window.click(number(first));
  await window.see('.code-line.selected');
  await window.run(() => document.querySelector('.code').focus());
  for (let line = first; line < last; line++) await window.press('Shift+ArrowDown');
  await window.see('.lines-bar', `${first}–${last}`);
}

async function draftRecord() {
  await window.see('.status-finds');
  await select('MEM-OBJ-closures');
  await selectLines(12, 13);
  await window.press('Shift+N');
  await fill('[name=label]', 'The day of closing');
  await window.press('Ctrl+Enter');
  await window.see(card('MEM-OBJ-day-closing'));
}

test('one key gives a verdict and moves on, however fast the keys come', async () => {
  await open();
  await window.see('.status-review', '0 of 25 reviewed');
  await window.press('u', 'c', 'd', 'Enter', 'q', 'Enter');
  await window.see('.status-review', '3 of 25 reviewed');
  assert.deepEqual(
    notes().map(({ target, verdict }) => [target, verdict]),
    [
      ['RT-OBJ-prompt', 'confirmed'],
      ['MEM-OBJ-task-log', 'disputed'],
      ['MEM-OBJ-links', 'question'],
    ],
  );
  await window.see(`${row('MEM-OBJ-rule-book')}[aria-current=true]`);
  await window.see(card('MEM-OBJ-task-log'), '✗');
  await choose('.lens-select', 'review');
  await window.see(card('MEM-OBJ-task-log'), 'disputed');
  await window.see(card('MEM-OBJ-closures'), 'not reviewed');
  await choose('.lens-select', '');
  await window.press('Ctrl+z');
  await window.see('.status-review', '2 of 25 reviewed');
  await window.press('Ctrl+y');
  await window.see('.status-review', '3 of 25 reviewed');
});

test('a verdict, a note and an undo make one call each, and a decided edge fetches no overview', async () => {
  await open();
  await select('MEM-OBJ-links');
  await window.see('.symbol-bar[data-indexed=true]');
  await window.run(() => {
    const { fetch } = globalThis;
    globalThis.calls = [];
    globalThis.fetch = (url, options) => {
      const name = String(url).endsWith('/call') && JSON.parse(options.body).name;
      // The window asks about restores all the time.
      if (name && name !== 'restoration') globalThis.calls.push(name);
      return fetch(url, options);
    };
  });
  /** The calls since the last time, once the window has twice found nothing more to do. */
  const calls = async () => {
    await window.run(() => globalThis.calls.push('asked'));
    const isQuiet = () => window.run(() => globalThis.calls.slice(-2).join() === 'pulse,pulse');
    await until(isQuiet, 'the calls to end');
    const all = await window.run(() => globalThis.calls.splice(0));
    // A verdict moves on to the next record, whose names are then looked up.
    const others = ['asked', 'pulse', 'set_setting', 'file_symbols', 'record_names'];
    return all.filter((name) => !others.includes(name));
  };
  await calls();

  await window.press('c');
  await window.see('.status-review', '1 of 25 reviewed');
  assert.deepEqual(await calls(), ['write_review']);
  await window.press('n');
  await writeNote('Why?');
  await window.press('Ctrl+z');
  await window.see('.notice', 'Undid');
  assert.deepEqual(await calls(), ['write_review', 'write_review']);

  await window.click('[aria-label=Connections] .connection button');
  await window.see('.edge-dossier');
  await window.press('c');
  await window.see('.edge-dossier', 'first reviewer affirmed');
  assert.deepEqual(
    (await calls()).filter((name) => /overview|review/.test(name)),
    ['write_review'],
  );
});

test('a half-written note survives another selection and a restart, and its id completes and links', async () => {
  await open();
  await select('MEM-OBJ-rule-book');
  await window.press('n');
  await window.see('.composer textarea:focus');
  await window.type('Scores are **shared**, see RT-RTE-sc');
  await window.see('.completions', 'Score the rules shown');
  await window.press('Enter');
  await select('MEM-OBJ-links');
  await window.gone('.composer');
  await window.restart(['--sample']);
  await select('MEM-OBJ-rule-book');
  await window.see('.composer');
  assert.equal(await value('.composer textarea'), 'Scores are **shared**, see RT-RTE-score-rules');

  await fill('.composer input', 'scoring');
  // Quitting while the note is being saved.
  await window.run(() => {
    setTimeout(() => {
      document.querySelector('.composer').requestSubmit();
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'q', ctrlKey: true, bubbles: true }));
    }, 50);
  });
  await window.reopen(['--sample']);
  await window.see('.thread strong', 'shared');
  assert.deepEqual(await window.texts('.composer'), []);
  await window.see('.thread', /first reviewer[^]*#scoring/);
  await window.see(card('MEM-OBJ-rule-book'), '1 note');
  await window.see('.thread .record-link', 'Score the rules shown');
});

test('a note is answered, edited, deleted, brought back and resolved', async () => {
  noteOn('MEM-OBJ-rule-book', 'Scores are shared.');
  await open();
  await select('MEM-OBJ-rule-book');
  await window.click('.thread [aria-label=Reply]');
  await writeNote('By design?');
  await window.click('.thread [aria-label="Edit the reply"]');
  await writeNote(' <img src=x> No.');
  await window.see('.message', /edited[^]*By design\? <img src=x> No\./);
  await window.click('.thread [aria-label="Delete the reply"]');
  await window.click('.notice button', 'Undo');
  await window.see('.message', 'By design?');
  await window.click('.thread [aria-label=Resolve]');
  await window.see('.resolved-notes', '1 resolved note');
  assert.equal(notes().filter((note) => note.resolved).length, 2);
});

test('a save that fails says so and keeps the text', async () => {
  await open();
  await select('MEM-OBJ-closures');
  await window.press('n');
  await window.see('.composer textarea:focus');
  await window.type('Never rechecked.');
  // SQLite cannot make its journal, as in a read-only folder. Permissions would not stop the superuser.
  const journal = join(home, 'loci.db-journal');
  await until(() => (symlinkSync(join(home, 'absent', 'journal'), journal), true), 'a pause in the writing');
  await window.press('Ctrl+Enter');
  await window.see('.notice.failure', 'cannot be written');
  assert.equal(await value('.composer textarea'), 'Never rechecked.');
  rmSync(journal);
  await window.click('.notice.failure [aria-label=Dismiss]');
  await window.click('.composer button', 'Save');
  await window.see('.thread', 'Never rechecked.');
});

test('what the command line writes appears, and an edit made meanwhile is kept beside it', async () => {
  const id = noteOn('MEM-OBJ-closures', 'Never rechecked.');
  await open();
  await select('MEM-OBJ-closures');
  await window.click('.thread [aria-label="Edit the note"]');
  note('second reviewer', 'edit', '--note', id, '--text', 'Rechecked in the next commit.');
  await window.see('.thread', 'edited by second reviewer');
  await writeNote(' Ever.');
  await window.see('.rivals');
  assert.deepEqual(await window.audit(), []);
  await window.see('.thread', /Never rechecked\. Ever\.[^]*Another version[^]*Rechecked in the next commit/);
  await window.click('.rivals button', 'Keep this version');
  await window.gone('.rivals');
  await window.see('.thread', 'Rechecked in the next commit.');
});

test('selected lines take a note, and become a record on the Map', async () => {
  await open();
  await select('MEM-OBJ-closures');
  await selectLines(12, 13);
  await window.click('[aria-label="Write a note on these lines"]');
  await writeNote('The day is kept and never read.');
  await window.see('.code-line[data-line="12"] .notes-button');

  await window.click('[aria-label="New record from these lines"]');
  await window.see('.quote-preview', 'self.since[place] = day');
  await fill('[name=label]', 'The day of closing');
  await fill('[name=Storage]', 'A value in closed.json.');
  assert.deepEqual(await window.audit(), []);
  await window.press('Ctrl+Enter');
  await window.see(card('MEM-OBJ-day-closing'), 'The day of closing');
  await window.see('.dossier .quote', /analyst[^]*verified/);
  const anchor = exported().anchors.find(({ record }) => record === 'MEM-OBJ-day-closing');
  assert.deepEqual([anchor.member, anchor.status, anchor.lines], ['draft', 'exact', [12, 13]]);
});

test('a drag adds an edge as the analyst’s, and a key rejects it with a reason', async () => {
  await open();
  await draftRecord();
  const edge = () => exported().edges.find(({ id }) => id === 'writes:RT-RTE-save-errand>MEM-OBJ-day-closing');
  await window.click('[aria-label^="Fit"]');
  await window.hover(`${card('MEM-OBJ-day-closing')} > .card-body`);
  const handle = await window.point(`${card('MEM-OBJ-day-closing')} .link-handle`);
  await window.drag(handle, await window.point(`${card('RT-RTE-save-errand')} > .card-body`));
  await window.click('.connect button', 'Save a finished errand writes The day of closing');
  await window.see('.edge-dossier', 'first reviewer affirmed');
  await window.see('.scene .basis-analyst');
  assert.deepEqual([edge().from, edge().basis], ['RT-RTE-save-errand', 'analyst']);
  await window.press('d');
  await window.see('.reason-form', 'Why do you reject this edge?');
  await window.type('It only reads the day.');
  await window.press('Enter');
  await window.see('.decision', 'rejected');
  await window.see('.dossier .thread', 'It only reads the day.');
  assert.equal(edge(), undefined);
  assert.deepEqual(await window.audit(), []);

  await window.click('.decision a', 'The day of closing');
  await window.see('[aria-label="Rejected edges"]', 'first reviewer: It only reads the day.');
  const reason = () => notes().find(({ text }) => text === 'It only reads the day.');
  assert.deepEqual([reason().verdict, reason().standing, reason().resolved], ['disputed', 'current', false]);
  await window.click('.decision button', 'Withdraw');
  await window.gone('.decision');
  assert.equal(reason().resolved, true);
});

test('a passage takes a note, and another is attached to a claim', async () => {
  await open();
  await window.click('.tabs button', 'Report');
  await window.hover('.passage');
  await window.click('.passage > button');
  await window.press('n');
  await writeNote('On the title.');
  await window.see('.passage .notes-button');
  assert.equal(notes().at(-1).on.kind, 'passage');

  const claim = '[data-claim="EPI-CLM-rules-tested"]';
  await window.click('.tabs button', 'Claims');
  await window.click(`${claim} button`, 'Attach a passage');
  await fill('.picker input', 'keeps no trace');
  await window.click('.picker .choices button', 'A rule starts with two points');
  await window.see(`${claim} .thread`, 'keeps no trace of the errands');
});

test('the list of notes filters by author, tag, verdict and state', async () => {
  noteOn('MEM-OBJ-rule-book', 'Scores are shared.', '--tag', 'scoring');
  noteOn('MEM-OBJ-task-log', 'It is pruned.', '--verdict', 'disputed');
  note('first reviewer', 'resolve', '--note', noteOn('MEM-OBJ-links', 'By design?'));
  note('second reviewer', 'add', '--record', 'RT-RTE-recall', '--text', 'Only two?');
  await open();
  await window.click('.tabs button', 'Review');
  await window.see('.review-list', 'Only two?');
  const filters = {
    author: ['second reviewer', 'Only two?'],
    tag: ['scoring', 'shared'],
    verdict: ['disputed', 'Task log'],
    state: ['resolved', 'By design?'],
  };
  for (const [name, [wanted, words]] of Object.entries(filters)) {
    await choose(`[aria-label="Filter by ${name}"]`, wanted);
    await until(async () => (await window.texts('.review-list .thread')).length === 1, `one note by ${name}`);
    await window.see('.review-list .thread', words);
    await choose(`[aria-label="Filter by ${name}"]`, '');
  }
});

/** Records a step, adds a text-only one, and moves that one first. */
async function recordWalkthrough() {
  await window.click('.tabs button', 'Walkthrough');
  await window.see('.step', 'Errand in one picture');
  await window.click('[aria-label="New walkthrough"]');
  await fill('.dialog input', 'Findings');
  await window.press('Enter');
  await window.gone('.step');
  await window.click('.tabs button', 'Map');
  await select('MEM-OBJ-closures');
  await window.press('s');
  await window.see('.step-dialog textarea:focus');
  await window.type('One closed day bars a place for good.');
  await window.press('Ctrl+Enter');
  await window.gone('.step-dialog');

  await window.click('.tabs button', 'Walkthrough');
  await window.see('.step', 'Map · Closed places · closures.py:15–16');
  await window.click('.walkthrough button', 'Add a text-only step');
  await fill('[name=title]', 'Agenda');
  await window.press('Enter');
  await window.click('.step:nth-child(2) [aria-label="Move up"]');
  await window.see('.step:first-child', 'Agenda');
}

test('a walkthrough is recorded, and its presenter lights one hop, leaves the path, comes back and takes the minutes', async () => {
  await open();
  await recordWalkthrough();
  await window.press('p');
  await window.see('.text-only .present-narration', 'Agenda');
  await window.press('PageDown');
  await window.see('.present-count', '2 of 2');
  await window.see('.present-line.marked', 'return place in self.since');
  await window.see('.spotlight .scene-card.lit', 'Closed places');
  await window.see('.spotlight .scene-card:not(.lit)', 'Rule book');

  await window.press('+', '+', '+', 'o');
  await window.see('.present-outline [aria-current=true]', 'Closed places');
  const fits = () =>
    window.run(() =>
      ['.present-narration p', '.present-line.marked'].map((selector) => {
        const element = document.querySelector(selector);
        const { left, top, height } = element.getBoundingClientRect();
        return [
          element.contains(document.elementFromPoint(left + 5, top + height - 2)),
          parseFloat(getComputedStyle(element).fontSize) >= 18,
        ];
      }),
    );
  await until(async () => (await fits()).flat().every(Boolean), 'narration and code both in view, and large');

  await window.press('l');
  await select('RT-RTE-recall');
  await window.click('.walkthrough-banner button', 'Back to step 2');
  await window.see('.spotlight .scene-card.lit', 'Closed places');

  await window.press('a');
  await window.see('.minute-form input:focus');
  await window.type('Let closures expire');
  await fill('[name=owner]', 'Maintainer');
  await window.press('Enter');
  await window.see('.present-narration .minute', 'Let closures expire');
  assert.deepEqual(await window.audit(), []);
  await window.press('End');
  await window.see('.minutes', /Action item[^]*Let closures expire — Maintainer[^]*Closed places/);
  await window.press('Escape');
  await window.see('.walkthrough .minutes', 'Let closures expire');
});

test('one command drafts a walkthrough, which ends with what the reviewer disputed', async () => {
  noteOn('MEM-OBJ-task-log', 'It is pruned.', '--verdict', 'disputed');
  await open();
  await window.command('Draft a walkthrough from the analysis');
  await window.see('.step', 'What is kept');
  await window.see('.step', 'Disputed by first reviewer');
});

test('the review is exported, imported elsewhere and backed up, through the file dialogs', async (t) => {
  noteOn('RT-RTE-recall', 'Only two?');
  await open();
  await window.press('u', 'c', 'd', 'Enter', 'q', 'Enter');
  await window.see('.status-review', '3 of 25 reviewed');
  await draftRecord();
  await window.press('p');
  await window.see('.present-narration');
  await window.press('a');
  await window.see('.minute-form input:focus');
  await window.type('Let closures expire');
  await window.press('Enter');
  await window.see('.present-narration .minute', 'Let closures expire');
  await window.press('Escape');
  await window.gone('.presenter');

  const [file, copy] = ['mine.json', 'copy.db'].map((name) => join(scratch(), name));
  await window.command('Export the review');
  await window.choosePath(file);
  await window.see('.notice', 'Wrote');
  await window.command('Back up everything');
  await window.choosePath(copy);
  await window.see('.notice', 'Backed up');
  assert.ok(readFileSync(copy).includes('Let closures expire'));

  const colleague = await openWindow({ env: { LOCI_AUTHOR: 'second reviewer' } });
  t.after(() => colleague.close());
  await colleague.see('.scene-card');
  await colleague.command('Import reviews');
  await colleague.choosePath(file);
  await colleague.see('.imported', /Added[^]*3 verdicts[^]*1 drafted record[^]*1 minute[^]*Could not place\s+none/);
  await colleague.click('.imported button', 'Show the review');
  await colleague.see('.review-list', 'Only two?');
  await colleague.see('.status-review', '3 of 26 reviewed');
});

test('a repository with no report is analysed from the start screen', async () => {
  await open();
  await window.command('Start screen');
  await window.click('[data-action="open.scratch"]');
  await fill('[name=repo]', sample(home, 'almanac').repo);
  await window.press('Enter');
  await window.click('.file-tree [role=treeitem]', 'README.md');
  await selectLines(3, 4);
  await window.press('Shift+N');
  await window.click('.draft-dialog .segments button', 'Route');
  await fill('[name=label]', 'Answer');
  await fill('[name=Progression]', 'question -> lookup -> reply');
  await window.press('Ctrl+Enter');
  await window.see(card('MEM-RTE-answer'), 'Answer');
  await window.click('.tabs button', 'Route');
  await window.see('.scene-card[data-node^="step:"]', 'lookup');
  await window.see('.status-line', '1 of 1 quote verified');
});

test('a lone member’s Map is finished with one key for each line', async () => {
  const concerning = (...names) =>
    `It concerns ${names.map((name) => `[MEM-OBJ-${name}](#mem-obj-${name})`).join(' and ')}.`;
  const lone = member(
    [
      record('MEM-OBJ-box', 'Recipe box', 'A file.'),
      record('MEM-OBJ-jar', 'Coin jar', 'A list.'),
      record('MEM-RTE-find', 'Find', concerning('box', 'jar')),
      record('MEM-RTE-save', 'Save', concerning('box', 'jar')),
    ],
    '0'.repeat(40),
  );
  await open([lone]);
  await window.click('.next-open', '4 lines');
  await window.see('.edge-dossier', /Find[^]*Recipe box/);
  await window.press('r', 'd', 'Enter', 'w', 'b');
  await window.see('.scene-card[data-node="reader:MEM-RTE-save"]');
  await window.gone('.next-open');
  await window.see('.edge-dossier', /first reviewer affirmed[^]*with no direction[^]*It concerns/);
  const { edges } = JSON.parse(loci(home, ['export', lone, '--format', 'json']).stdout);
  assert.deepEqual(edges.map(({ from, kind, to, basis }) => `${from} ${kind} ${to} ${basis}`).toSorted(), [
    'MEM-RTE-find reads MEM-OBJ-box analyst',
    'MEM-RTE-save reads MEM-OBJ-jar analyst',
    'MEM-RTE-save writes MEM-OBJ-box analyst',
    'MEM-RTE-save writes MEM-OBJ-jar analyst',
  ]);
});

test('a damaged database is named at the start, and left as it is', async (t) => {
  noteOn('MEM-OBJ-links', 'Kept.');
  const path = join(scratch(), 'loci.db');
  const half = readFileSync(join(home, 'loci.db')).subarray(0, 10_000);
  writeFileSync(path, half);
  const other = await openWindow({ home: dirname(path) });
  t.after(() => other.close());
  await other.see('.notice.failure', /is damaged[^]*loci restore/i);
  assert.ok(readFileSync(path).equals(half));
});

test('an edit names its editor, and entries of a newer version are counted', async () => {
  noteOn('MEM-OBJ-links', 'This is wrong.', '--verdict', 'disputed');
  const file = JSON.parse(loci(home, ['review', 'export', report]).stdout);
  const first = file.revisions.find(({ body }) => body.type === 'note');
  const body = { ...first.body, text: 'This is right.', verdict: 'confirmed' };
  file.revisions.push(
    { ...first, id: 'edit', parents: [first.id], author: 'second reviewer', body },
    { ...first, id: 'later', entry: 'later', body: { type: 'poem' } },
  );
  const path = join(scratch(), 'review.json');
  writeFileSync(path, JSON.stringify(file));
  for (const args of [
    ['review', 'import', report, path],
    ['review', 'export', report],
    ['note', 'list', report],
  ])
    assert.match(loci(home, args).stderr, /1 entry of this review has an unknown type or field/);

  await open();
  await window.click('.tabs button', 'Review');
  await window.see('.review-notice', '1 entry');
  await window.see('.thread .byline', 'edited by second reviewer');
  await window.see('.thread .tag', 'confirmed: second reviewer');
});
