/** Records, Dossier, source, Table, Claims and Report, in the real window on the sample. */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { openWindow } from './support/window.mjs';

let window;
before(async () => {
  window = await openWindow();
});
after(() => window.close());

const select = async (id) => {
  await window.click(`.record-row[data-record="${id}"]`);
  await window.see(`.dossier-body[data-dossier="${id}"]`);
};
const marked = async () => (await window.texts('.code-line.quoted code')).join('\n');

test('the status line gives the system, the commit and the verified quotes', async () => {
  await window.see('.status-line', /Errand[^]*9e5bd1e[^]*35 of 35 quotes verified/);
  await window.click('.status-problems');
  await window.see('dialog', 'No problems');
  await window.press('Escape');
});

test('the file tree counts quotes, and fades what the analysis never touches', async () => {
  await window.click('.tree-row[data-path=errand]');
  await window.see('.tree-row.untouched', 'console.py');
  await window.see('.tree-row[data-path="errand/memory"]', /\d+ quotes/);
  await window.click('.tree-row', 'console.py');
  await window.see('.code[data-path="errand/console.py"]');
  assert.deepEqual(await window.texts('.gutter-mark.quotes'), []);
});

test('line numbers select by a drag, and Shift extends from where it began', async () => {
  const number = (line) => window.point(`.code-line[data-line="${line}"] .line-number`);
  await window.pointer(await number(3), 'down', await number(4), await number(5), 'up');
  await window.see('.lines-bar', '3–5');
  const further = await number(7);
  await window.holding('Shift', () => window.pointer(further, 'down', 'up'));
  await window.see('.lines-bar', '3–7');
  assert.deepEqual(await window.texts('.code-line.selected .line-number'), ['3', '4', '5', '6', '7']);
});

test('a record shows its quotes in coloured source, one after another', async () => {
  await select('MEM-OBJ-rule-book');
  await window.see('.code-line.quoted', 'class Rule:');
  await window.see('.code-line.quoted .token-keyword', 'class');
  assert.match(await marked(), /^class Rule:\s+text: str\s+score: int = START_SCORE$/);
  await window.press(']');
  await window.see('.code-line.quoted', 'def best(self, count):');
  await window.see('.stepper', '2 of');
  await window.press('Alt+ArrowLeft');
  await window.see('.code-line.quoted', 'class Rule:');
});

test('the Dossier gathers twins, conflicts and edges from every member', async () => {
  await select('MEM-OBJ-rule-book');
  await window.see('.dossier-body strong', 'Storage:');
  await window.see('.dossier .conflict', 'calls it decay');
  await window.see('[aria-label="Superseded twins"]', 'Distilled lessons');
  await window.click('[aria-label=Connections] .connection button');
  await window.see('.edge-dossier', /stated|inferred/);
  await select('RT-RTE-score-rules');
  await window.see('[aria-label=Annotations]', 'From the memory report');
});

test('lines lead back to the records that quote them, and copy as a permalink', async () => {
  await select('RT-RTE-score-rules');
  await window.see('.code-line.quoted', 'rule.score += 1');
  const [line] = await window.texts('.code-line.quoted .line-number');
  await window.press('Escape');
  await window.click(`.code-line[data-line="${line}"] .gutter-mark`);
  await window.click('.lines-bar button', 'Permalink');
  await window.see('.notice', 'Copied');
  assert.match(window.clipboard(), new RegExp(`rules\\.py.*${line}`));
  await window.click('.quoted-by a', 'Score the rules shown');
  await window.see('.dossier-body[data-dossier=RT-RTE-score-rules]');
});

test('a code name leads to its definition, and text is found in the file and across the commit', async () => {
  await select('RT-RTE-score-rules');
  await window.click('.dossier a.name', 'RuleBook.credit');
  await window.see('.code-line.selected', 'def credit');
  await window.press('Ctrl+f');
  await window.see('.find-bar input:focus');
  await window.type('def best(');
  await window.see('.find-bar', '1 of 1');
  await window.see('.code .found', 'def');
  await window.press('Escape', 'Ctrl+Shift+f');
  await window.see('.find-bar input:focus');
  await window.press('Ctrl+a');
  await window.type('START_SCORE');
  await window.see('.search-results .resting', 'Rule book');
  await window.click('.search-results .hit', 'START_SCORE =');
  await window.see('.code-line.selected', 'START_SCORE =');
});

test('the Table sorts, filters, changes columns and shows the ledger', async () => {
  await window.click('.tabs button', 'Table');
  await window.see('tr[data-record=RT-RTE-score-rules]', 'a rule decays');
  await window.click('thead button', 'Record');
  await window.see('th[aria-sort=ascending]');
  const labels = await window.texts('tbody th .record-link');
  assert.deepEqual(labels, labels.toSorted(new Intl.Collator('en').compare));
  await window.click('.column-choices button', 'Selection predicate');
  await window.see('tr[data-record=RT-RTE-score-rules]', 'every rule shown');
  await window.click('.pane-view .view-bar input');
  await window.type('decays');
  await window.gone('tr[data-record=RT-RTE-recall]');
  assert.deepEqual(await window.texts('tbody th .record-link'), ['Score the rules shown']);
  await window.press('Ctrl+a', 'Backspace');
  await window.click('.pane-view .view-bar button', 'Ledger');
  await window.see('tbody td', 'retention');
});

test('Claims sets a claim beside what the code supports', async () => {
  await window.click('.tabs button', 'Claims');
  await window.see('[data-claim=EPI-CLM-rules-tested] .mismatch', /Mismatch\s+\w/i);
  await window.click('[data-claim=EPI-CLM-rules-tested] .quote button');
  await window.see('.code[data-path="README.md"] .code-line.quoted');
});

test('the Report has an outline, previews a record and selects it', async () => {
  await window.click('.tabs button', 'Report');
  await window.see('.member-text[data-member=synthesis]');
  await window.click('.report-outline button', 'Limitations');
  await window.see('.passage.arrived', 'Limitations');
  await window.click('.report-outline button', 'Reconciliation');
  await window.hover('.member-text .record-link', 'MEM-OBJ-rule-book');
  await window.see('.preview', 'Rule book');
  await window.click('.member-text .record-link', 'MEM-OBJ-rule-book');
  await window.see('.dossier-body[data-dossier=MEM-OBJ-rule-book]');
});

test('no row or list item is given a custom property, whose styles WebKit would keep for ever', async () => {
  const custom = () =>
    [...document.querySelectorAll('.pane [style]')]
      .map((element) => element.getAttribute('style'))
      .filter((style) => /(^|;)\s*--/.test(style));
  await select('RT-RTE-score-rules');
  await window.see('.dossier .item');
  await window.see('.code-line.quoted');
  assert.deepEqual(await window.run(custom), []);
  await window.click('[data-action="source.files"]');
  await window.see('.tree-row');
  assert.deepEqual(await window.run(custom), []);
});
