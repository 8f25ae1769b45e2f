/** Starting the window, watched from outside: through the X server's own pixels, and /proc. */
import { execFileSync } from 'node:child_process';
import { openSync, readFileSync, readSync, closeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { background, DESKTOP, desktop, PROJECT, scratch, startDisplay, stop } from '../e2e/support/processes.mjs';
import { beside, median, within } from './figures.mjs';

const EMPTY = join(dirname(DESKTOP), 'examples/empty-window');
const [WIDTH, HEIGHT] = [1280, 720];
const RUNS = 7;
const WATCH_MS = 5000;
/** The picture is complete once all but this share of it is as it will stay. */
const UNSETTLED = 0.005;
/** The fill of a store's card on the Map. The empty window's page has it too. */
const CARD = Number.parseInt(
  /--kind-OBJ-soft: #(\w+)/.exec(readFileSync(join(PROJECT, 'ui/src/styles/colours.css'), 'utf8'))[1],
  16,
);

/** The proportional set size of a process group, in megabytes. */
export function memory(group, without = []) {
  const ids = String(execFileSync('pgrep', ['-g', String(group)])).match(/\d+/g);
  const size = (id) => Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
  return ids.filter((id) => !without.includes(Number(id))).reduce((sum, id) => sum + size(id), 0) / 1024;
}

/** Every 24th row of the screen. */
function glimpse(screen) {
  const rows = new Uint32Array((WIDTH * HEIGHT) / 24);
  for (let row = 0; row < HEIGHT / 24; row++)
    readSync(screen, rows, row * WIDTH * 4, WIDTH * 4, (row * 24 + 12) * WIDTH * 4);
  return rows;
}

async function launched(program, args, env) {
  const pixels = scratch();
  const display = await startDisplay([WIDTH, HEIGHT], ['-fbdir', pixels]);
  const screen = openSync(join(pixels, 'Xvfb_screen0'));
  const start = performance.now();
  const window = background(program, args, { DISPLAY: display.name, ...env });
  const frames = [];
  while (performance.now() - start < WATCH_MS) {
    await sleep(10);
    frames.push({ ms: performance.now() - start, rows: glimpse(screen) });
  }
  const mb = memory(window.pid);
  stop(window, 'SIGKILL');
  stop(display.server);
  closeSync(screen);
  const last = frames.at(-1).rows;
  const differs = ({ rows }) => rows.filter((pixel, at) => pixel !== last[at]).length > last.length * UNSETTLED;
  const filled = (rows) => rows.filter((pixel) => (pixel & 0xffffff) === CARD).length;
  if (filled(last) === 0) throw new Error(`${program} painted nothing`);
  const painted = frames.find(({ rows }) => filled(rows) > filled(last) / 2);
  return { ms: painted.ms, settledMs: frames[frames.findLastIndex(differs) + 1].ms, mb };
}

export const emptyWindow = (env = desktop()) => launched(EMPTY, [], env);

export async function launch({ report, repo }) {
  const env = { ...desktop(), LOCI_HOME: scratch() };
  const [empty, loci] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    empty.push(await emptyWindow(env));
    loci.push(await launched(DESKTOP, [report, '--repo', repo], env));
  }
  const both = (key) => [loci, empty].map((runs) => median(runs.map((run) => run[key])));
  within('Launch to painted Map', ...both('ms'), 1.4, 'ms');
  beside("Launch until the code's edges are drawn too", ...both('settledMs'), 'ms');
  within('Memory, all processes', ...both('mb'), 1.5, 'MB');
}
