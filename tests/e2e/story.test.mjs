/** Loci's main job from end to end, on the sample. `scripts/prove-install` runs it on installed programs too. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loci, sample, scratch, until } from './support/processes.mjs';
import { openWindow } from './support/window.mjs';

const NOTE = 'Scores <b>never</b> decay.';

test('an analyst goes from the Map to the quoted lines, and a note lasts into the report', async () => {
  const home = scratch();
  const { report, repo } = sample(home);
  const args = [report, '--repo', repo];
  const window = await openWindow({ home, args });
  try {
    await window.see('.status-line', '35 of 35 quotes verified');
    await window.click('.scene-card[data-record="MEM-OBJ-rule-book"] > .card-body');
    await window.see('.dossier-body[data-dossier="MEM-OBJ-rule-book"]');
    await window.see('.code-line.quoted');

    const { anchors, commit } = JSON.parse(loci(home, ['check', ...args, '--json']).stdout);
    const { path, lines } = anchors.find(({ record }) => record === 'MEM-OBJ-rule-book');
    const source = String(execFileSync('git', ['-C', repo, 'show', `${commit}:${path}`])).split('\n');
    const quoted = source.slice(lines[0] - 1, lines[1]).map((line) => line.trim());
    assert.deepEqual(await window.texts('.code-line.quoted code'), quoted);
    await window.see('.code-line.quoted code span');

    await window.press('n');
    await window.see('.composer textarea:focus');
    await window.type(NOTE);
    await window.press('Ctrl+Enter');
    await window.see('.thread', NOTE);

    await window.restart(args);
    await window.see('.thread', NOTE);

    const file = join(scratch(), 'review.html');
    await window.press('Ctrl+e');
    await window.click('[data-format=html]');
    await window.click('dialog footer button:enabled', 'Save');
    await window.choosePath(file);
    await until(() => existsSync(file), 'the report');
    const html = readFileSync(file, 'utf8');
    assert.match(html, /Scores &lt;b&gt;never&lt;(\/|&#x2f;)b&gt; decay\./);
    assert.match(html, /<svg/);
    assert.equal(loci(home, ['export', ...args, '--format', 'html']).stdout, html);
  } finally {
    window.close();
  }
});
