/** Starting the programs that tests need, and making sure that none outlives them. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const PROJECT = resolve(import.meta.dirname, '../../..');
const BIN = process.env.LOCI_BIN ?? join(process.env.CARGO_TARGET_DIR ?? join(PROJECT, 'target'), 'debug');
export const CLI = resolve(BIN, 'loci');
export const DESKTOP = resolve(BIN, 'loci-desktop');

const groups = new Set();
const folders = [];
process.on('exit', () => {
  groups.forEach((child) => stop(child));
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** A folder that is removed when the tests end. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), 'loci-test-')));
  return folders.at(-1);
}

/** Starts a program in its own process group. It gets no pipes of ours, which its children would hold open. */
export function background(program, args, env = {}, stdio = 'ignore') {
  const child = spawn(program, args, { detached: true, stdio, env: { ...process.env, ...env } });
  child.unref();
  groups.add(child);
  return child;
}

export function stop(child, signal = 'SIGTERM') {
  groups.delete(child);
  try {
    process.kill(-child.pid, signal);
  } catch {
    // It has ended already.
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts an X server of this size, and returns it with its `DISPLAY`. */
export async function startDisplay([width, height], options = []) {
  const args = ['-displayfd', '3', '-screen', '0', `${width}x${height}x24`, '-nolisten', 'tcp', '-noreset'];
  const server = background('Xvfb', [...args, ...options], {}, ['ignore', 'ignore', 'ignore', 'pipe']);
  const [number] = await once(server.stdio[3], 'data');
  server.stdio[3].unref();
  return { server, name: `:${String(number).trim()}` };
}

/**
 * A desktop of the window's own. Without a session bus, GTK starts no services that would outlive it.
 * Xvfb has no GPU, so compositing is off, as Loci has it on such a machine when it is not automated.
 */
export function desktop(folder = scratch()) {
  const folders = { XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder };
  return {
    ...folders,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
    GDK_BACKEND: 'x11',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
}

/** Repeats `probe` until it gives something true. The limit only keeps a broken test from hanging. */
export async function until(probe, what, limitMs = Number(process.env.LOCI_TEST_WAIT ?? 60) * 1000) {
  const deadline = Date.now() + limitMs;
  for (let last; ; await sleep(40)) {
    try {
      last = await probe();
      if (last) return last;
    } catch (failure) {
      last = failure;
    }
    if (Date.now() > deadline)
      throw new Error(`gave up waiting for ${typeof what === 'function' ? await what() : what} (${last})`);
  }
}

/** Runs `loci` with `home` as its data folder. */
export function loci(home, args, { env, ...options } = {}) {
  const environment = { ...process.env, LOCI_HOME: home, LOCI_AUTHOR: 'first reviewer', ...env };
  return spawnSync(CLI, args, { encoding: 'utf8', maxBuffer: 1 << 30, env: environment, ...options });
}

/** Unpacks a sample, and returns the paths of its report and its repository. */
export function sample(home, name = 'errand') {
  const [report, repo] = loci(home, ['sample', name]).stdout.trim().split('\n');
  return { report, repo };
}
