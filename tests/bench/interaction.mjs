/** Using the window, timed inside its page. */
import { setTimeout as sleep } from 'node:timers/promises';
import { member, quote, record, repository, system } from '../e2e/support/fixtures.mjs';
import { openWindow } from '../e2e/support/window.mjs';
import { mean, median, percentile, under, within } from './figures.mjs';
import { emptyWindow, memory } from './launch.mjs';

/** Gives the page `timeUntil`, which acts and then counts until a frame is painted in which `done` holds. */
export function instrument() {
  const frame = () => new Promise((next) => requestAnimationFrame(next));
  const task = () =>
    new Promise((next) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = next;
      port2.postMessage(0);
    });
  globalThis.timeUntil = async (act, done) => {
    const start = performance.now();
    act();
    do await frame();
    while (!done());
    // The frame is painted once anything else runs. A message alone may be held up by the whole of the next frame.
    await Promise.race([task(), frame()]);
    return performance.now() - start;
  };
}

async function using({ report, repo }, work) {
  const window = await openWindow({ args: [report, '--repo', repo] });
  try {
    await window.see('.record-row');
    await window.see('.scene-card');
    await window.run(instrument);
    await sleep(1000);
    return await work(window);
  } finally {
    window.close();
  }
}

/** Clicks through the records, and waits for each one's Dossier and for the lines that it quotes. */
async function selecting(count, pauseMs) {
  const rows = [...document.querySelectorAll('.record-row')];
  const times = [];
  for (let index = 0; index < (count ?? rows.length); index++) {
    const row = rows[index % rows.length];
    const shown = () => {
      const dossier = document.querySelector(`.dossier-body[data-dossier="${row.dataset.record}"]`);
      const path = document.querySelector('.source-title .path')?.title;
      const code = document.querySelector('.code')?.dataset.path;
      return dossier && (code === path || document.querySelector('.pane-source .empty'));
    };
    times.push(await globalThis.timeUntil(() => row.click(), shown));
    await new Promise((next) => setTimeout(next, pauseMs));
  }
  return times;
}

/** The times to paint a change that needs no work. */
export async function idling() {
  const times = [];
  const title = document.querySelector('.toolbar h1');
  for (let index = 0; index < 30; index++) {
    const flip = () => (title.style.opacity = index % 2 ? '1' : '0.9');
    times.push(await globalThis.timeUntil(flip, () => true));
    await new Promise((next) => setTimeout(next, 100));
  }
  return times;
}

export async function select(subject) {
  const used = [];
  await using(subject, async (window) => {
    const times = await window.run(selecting, null, 200);
    const idle = percentile(await window.run(idling), 0.95);
    under('Click to Dossier and source, 95th percentile', percentile(times, 0.95), 100, idle);
    for (let hundred = 0; hundred < 20; hundred++) {
      await window.run(selecting, 100, 0);
      used.push(memory(window.driver.pid, [window.driver.pid]));
    }
  });
  // The page's garbage is collected every few hundred selections, so one reading would mostly tell how long ago.
  const [early, late] = [used.slice(5, 10), used.slice(15)].map(mean);
  within('Memory over selections 600 to 1,000, against an empty window', early, (await emptyWindow()).mb, 1.6, 'MB');
  within('Memory over selections 1,600 to 2,000, against 600 to 1,000', late, early, 1.05, 'MB');
}

/** The times between 90 frames, in each of which the graph pans, the graph zooms, or a lone box moves. */
async function frames(what) {
  const scene = document.querySelector('.scene');
  const { x, y } = scene.getBoundingClientRect();
  const box = scene.appendChild(document.createElement('div'));
  if (what === 'box') Object.assign(box.style, { position: 'absolute', top: 0, padding: '20px', background: 'gray' });
  const at = { clientX: x + 200, clientY: y + 200, bubbles: true, cancelable: true };
  const wheel = (options) => scene.dispatchEvent(new WheelEvent('wheel', { ...at, ...options }));
  // Zoomed in, even a small picture has room to pan.
  if (what === 'pan') [1, 2].forEach(() => wheel({ deltaY: -100, ctrlKey: true }));
  const stamps = [];
  for (let index = 0; index < 90; index++) {
    const sign = index % 20 < 10 ? 1 : -1;
    if (what === 'box') box.style.transform = `translateX(${(index % 20) * 8}px)`;
    else wheel({ deltaY: sign * 8, ctrlKey: what === 'zoom' });
    await new Promise((next) => requestAnimationFrame(next));
    stamps.push(performance.now());
  }
  box.remove();
  return stamps.slice(1).map((authorship, index) => authorship - stamps[index]);
}

export const move = (subject, note = '') =>
  using(subject, async (window) => {
    const frame = async (what) => median(await window.run(frames, what));
    const box = await frame('box');
    within(`Frame time in a zoom${note}`, await frame('zoom'), box, 1.5, 'ms');
    within(`Frame time in a pan${note}`, await frame('pan'), box, 1.5, 'ms');
  });

export const crowd = () => move(system(500), ', 500 records');

export function large() {
  const lines = Array.from({ length: 50_000 }, (_, index) => `total_${index} = weigh(shelf, ${index})  # grams`);
  const many = Array.from({ length: 100_000 }, (_, index) => [`data/item_${index}.txt`, '']);
  const { repo, commit } = repository({ 'long.py': lines.join('\n'), ...Object.fromEntries(many) });
  const report = member([record('MEM-OBJ-total', 'Last total', quote(lines.at(-1), 'long.py'))], commit);
  return using({ report, repo }, async (window) => {
    const idle = median(await window.run(idling));
    const clicking = (from, to) =>
      globalThis.timeUntil(
        () => document.querySelector(from).click(),
        () => document.querySelector(to),
      );
    await window.see('.tree-row', 'data');
    const folder = await window.run(clicking, '.tree-row[data-path=data]', '.tree-row[data-path^="data/"]');
    under('Opening a folder of 100,000 files', folder, 300, idle);
    const end = await window.run(clicking, '.record-row', '.code-line.quoted[data-line="50000"]');
    under('A quote on line 50,000', end, 300, idle);
  });
}
