/** The Map from the code, in the window and on the command line. */
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { member, quote, record, repository } from './support/fixtures.mjs';
import { loci, scratch, until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

const kept = (file, write, read) => `
def ${write}(entry):
    with open("${file}", "a") as out:
        out.write(entry)


def ${read}():
    with open("${file}") as held:
        return held.read()

`;

const COOK = `from openai import OpenAI

from box import fetch, jot, put, recall, stock, count


def save_recipe(recipe):
    put(recipe)


def suggest_dish(client: OpenAI):
    recipes = fetch()
    return client.chat.completions.create(model="m", messages=[{"role": "user", "content": recipes}])


def close_day(client: OpenAI):
    reply = client.chat.completions.create(model="m", messages=[{"role": "user", "content": recall() + count()}])
    jot(reply.choices[0].message.content)
    stock(reply.choices[0].message.content)
`;

const BOX =
  kept('recipes.txt', 'put', 'fetch') + kept('diary.txt', 'jot', 'recall') + kept('shelf.txt', 'stock', 'count');
const { repo, commit } = repository({ 'box.py': BOX, 'cook.py': COOK });
const report = member(
  [
    record('MEM-OBJ-box', 'Recipe box', `The file \`recipes.txt\`.\n\n${quote('open("recipes.txt", "a")', 'box.py')}`),
    record('MEM-RTE-save', 'Keep a dish', `It keeps one.\n\n${quote('def save_recipe(recipe):', 'cook.py')}`),
    record('MEM-RTE-suggest', 'Propose a dish', `It asks.\n\n${quote('def suggest_dish(client: OpenAI):', 'cook.py')}`),
  ],
  commit,
);

function exported(home, ...args) {
  const { stdout, stderr, status } = loci(home, ['export', ...args, '--repo', repo, '--format', 'json']);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

async function opened(t, args) {
  const window = await openWindow({ args: [...args, '--repo', repo] });
  t.after(() => window.close());
  await window.see('.status-finds', 'find');
  return window;
}

test('discover lists the stores, and export draws them with no report', () => {
  const { stores } = JSON.parse(loci(scratch(), ['discover', '--repo', repo, '--json']).stdout);
  const recipes = stores.find(({ name }) => name === 'recipes.txt');
  assert.deepEqual([recipes.substrate, recipes.reaches_model, recipes.definition.path], ['files', 'may', 'box.py']);
  assert.match(BOX.split('\n')[recipes.writes[0].line - 1], /recipes\.txt|out\.write/);
  assert.match(loci(scratch(), ['discover', '--repo', repo]).stdout, /recipes\.txt \(files\).*\n +written by: put/);

  const [first, second] = [exported(scratch()), exported(scratch())];
  assert.deepEqual(first, second);
  assert.deepEqual([first.records.length, [...new Set(first.records.map(({ origin }) => origin))]], [9, ['code']]);
  assert.deepEqual(
    first.edges.map(({ basis, sites }) => `${basis} ${sites[0].path}`),
    Array(6).fill('code box.py'),
  );
});

test('check builds no index, and export does', () => {
  const home = scratch();
  const hasCache = () => existsSync(home) && readdirSync(home, { recursive: true }).some((name) => /code/.test(name));
  const { edges } = JSON.parse(loci(home, ['check', report, '--repo', repo, '--json']).stdout);
  assert.deepEqual([edges.filter(({ sites }) => sites), hasCache()], [[], false]);
  assert.equal(exported(home, report).edges.filter(({ basis }) => basis === 'code').length, 2);
  assert.ok(hasCache());
});

test('a bare repository gives seven records with quotes and edges in under 20 actions', async (t) => {
  const window = await opened(t, []);
  await window.see('.graph-notice', 'found by reading the code');
  let actions = 0;
  const press = async (...keys) => {
    actions += keys.length;
    await window.press(...keys);
  };
  await press('Shift+i');
  await window.see('.selected-find', 'No one has vouched');
  assert.deepEqual(await window.audit(), []);
  await press('r');
  await window.see('#rename-find input:focus');
  actions += 1;
  await window.type('The first store');
  await press('Enter');
  await window.gone('#rename-find');
  await press('y', 'y', 'y', 'y', 'y', 'y');
  await window.see('.status-finds', '2 finds');
  assert.ok(actions < 20, `${actions} actions`);

  const drafts = () => exported(window.home).records.filter(({ origin }) => origin === 'analyst');
  await until(() => drafts().length === 7, 'seven drafts');
  const { edges, anchors } = exported(window.home);
  assert.ok(drafts().some(({ label }) => label === 'The first store'));
  for (const { id, anchors: own } of drafts()) {
    assert.equal(anchors[own[0]].status, 'exact');
    assert.ok(
      edges.some(({ from, to }) => from === id || to === id),
      `${id} has an edge`,
    );
  }

  await window.press('Delete');
  await window.see('.status-finds', '1 find');
  await window.press('Ctrl+z');
  await window.see('.status-finds', '2 finds');
});

test('with no report, nothing that was found is counted as vouched for or verified', async (t) => {
  const window = await opened(t, []);
  await window.see('.summary-unvouched', '9 records found in code');
  assert.deepEqual([await window.texts('.summary-count'), await window.texts('.status-problems')], [[], ['No quotes']]);
});

test('accepting a find of a bare repository keeps the lanes of the Map', async (t) => {
  const window = await opened(t, []);
  await window.see('.scene [data-node^="prompt:"]');
  await window.press('Shift+i', 'y');
  await window.see('.scene .origin-draft');
  await window.see('.scene [data-node^="prompt:"]');
  assert.deepEqual(await window.texts('.rearrange'), []);
});

test('the card of what may reach the prompt shows the way there', async (t) => {
  const window = await opened(t, []);
  await window.click('.scene [data-node="prompt:MEM-OBJ-recipes-txt"] > .card-body > text');
  await window.see('.code[data-path="box.py"] .selected', 'open("recipes.txt")');
  const isInView = () => {
    const { x, y } = document.querySelector('[aria-label="May reach the prompt"] .hop').getBoundingClientRect();
    return document.elementFromPoint(x + 9, y + 9).closest('.hop[aria-current=true]') !== null;
  };
  await until(() => window.run(isInView), 'the first place in view');
});

test('the keys light a card while the pointer rests on another', async (t) => {
  const window = await opened(t, []);
  await window.command('MEM-OBJ-recipes-txt');
  await window.click('.scene [data-node="MEM-OBJ-diary-txt"] > .card-body > text');
  await window.see('.chosen[data-node="MEM-OBJ-diary-txt"]');
  await window.press('Alt+ArrowLeft');
  await window.see('.chosen.lit[data-node="MEM-OBJ-recipes-txt"]');
});

test('an edge from the code opens hop by hop, and stays away once rejected', async (t) => {
  const window = await opened(t, [report]);
  await window.click('.scene [data-node="MEM-OBJ-box"]');
  await window.see('[aria-label="May reach the prompt"] .hop', 'cook.py:12');
  await window.click('.connection button', 'code');
  await window.see('.edge-dossier .hop', 'def save_recipe(recipe):');
  await window.click('.edge-dossier .hop', 'put(recipe)');
  await window.see('.code-line.selected', 'put(recipe)');
  assert.deepEqual(await window.audit(), []);
  await window.press('d', 'Enter');
  await window.see('[aria-label="Rejected edges"]', /Keep a dish[^]*No reason was given/);
  await window.click('.decision a', 'Add one');
  await window.see('.reason-form textarea:focus');
  await window.type('It is a copy.');
  await window.press('Enter');
  await window.see('.dossier .thread', 'It is a copy.');

  await window.restart([report, '--repo', repo]);
  await window.see('.status-finds', 'find');
  await window.see('[aria-label="Rejected edges"]', 'Keep a dish');
  await window.gone('.edge-dossier');
});

test('one key drafts what the report missed, and another merges', async (t) => {
  const window = await opened(t, [report]);
  await window.press('i');
  await window.click('.find-head', 'diary.txt');
  await window.see('.find-body .hop', 'jot writes it');
  assert.deepEqual(await window.audit(), []);
  await window.press('y');
  await window.see('[aria-label="Writers and readers that no route covers"] .find', 'recall');
  await window.click('.find-head', 'shelf.txt');
  await window.press('Shift+m');
  await window.click('.picker .choices button', 'Recipe box');
  await window.see('.settled-find', /shelf\.txt was merged into\s+Recipe box/);
  const { records, anchors } = exported(window.home, report);
  assert.match(anchors[records.find(({ label }) => label === 'diary.txt').anchors[0]].quote, /diary\.txt/);
});

/** Notes where each card of the Map is first drawn, and whether the code had been read by then. */
function watchCards() {
  const place = (card) => {
    const { x, y } = card.getBoundingClientRect();
    return [card.dataset.node, [Math.round(x), Math.round(y)]];
  };
  globalThis.cards = () => Object.fromEntries([...document.querySelectorAll('.scene-card')].map(place));
  const look = () => {
    if (document.querySelector('.status-finds')) return;
    globalThis.beforeCode = globalThis.cards();
    requestAnimationFrame(look);
  };
  look();
}

test('the code’s edges arrive without moving a card, until the Map is rearranged', async (t) => {
  const window = await openWindow({ args: [] });
  t.after(() => window.close());
  await window.run(watchCards);
  await window.click('[data-sample=errand]');
  await window.see('.rearrange');
  await window.see('.scene .basis-code');
  const [before, after] = await window.run(() => [globalThis.beforeCode, globalThis.cards()]);
  assert.ok(Object.keys(before).length > 5, 'the Map was drawn from the report first');
  assert.deepEqual(Object.fromEntries(Object.keys(before).map((id) => [id, after[id]])), before);
  await window.click('.rearrange');
  await window.gone('.rearrange');
  assert.notDeepEqual(await window.run(() => globalThis.cards()), after);
});
