/** Whole runs of the command line. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { system } from '../e2e/support/fixtures.mjs';
import { CLI, PROJECT, scratch } from '../e2e/support/processes.mjs';
import { faster, median, within } from './figures.mjs';

const RUNS = 11;

/** The median milliseconds and peak megabytes of a program. Every run has a new, empty data folder. */
function cost(program, args) {
  const runs = Array.from({ length: RUNS }, () => {
    const home = scratch();
    const timed = ['--format=%M', `--output=${join(home, 'peak')}`, '--quiet', program, ...args];
    const start = performance.now();
    const { status, stderr } = spawnSync('/usr/bin/time', timed, {
      env: { ...process.env, LOCI_HOME: join(home, 'data') },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const ms = performance.now() - start;
    // Status 1 is a report with errors, which is as much work as one without.
    if (status > 1) throw new Error(`${program} failed: ${stderr}`);
    return { ms, mb: Number(readFileSync(join(home, 'peak'))) / 1024 };
  });
  return { ms: median(runs.map(({ ms }) => ms)), mb: median(runs.map(({ mb }) => mb)) };
}

const checking = ({ report, repo }) => cost(CLI, ['check', report, '--repo', repo]);

export function check(subject) {
  const script = join(PROJECT, 'tests/validator/check.py');
  const validator = cost(process.env.LOCI_TEST_PYTHON, [script, subject.report, subject.repo]);
  faster('`loci check`', checking(subject).ms, validator.ms, 10);
}

export function growth() {
  const base = checking(system(1000, 2));
  for (const [what, grown] of [
    ['10,000 records, against 1,000', checking(system(10_000, 2))],
    ['20,000 quotes, against 2,000', checking(system(1000, 20))],
  ]) {
    within(`Time for ${what}`, grown.ms, base.ms, 12, 'ms');
    within(`Memory for ${what}`, grown.mb, base.mb, 12, 'MB');
  }
}
