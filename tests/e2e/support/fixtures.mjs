/** Repositories and reports of any size, about an invented system. */
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './processes.mjs';

const ROUTE_FIELDS = [
  'Immediate return',
  'Later read-back',
  'Delegated visibility',
  'Selection predicate',
  'Invalidation or expiry',
  'Activation or effect',
  'Evidence limits',
];

/** A bare repository with one commit of these files, given as paths and contents. */
export function repository(files) {
  const repo = scratch();
  const git = (args, input) => String(execFileSync('git', ['-C', repo, ...args], { input })).trim();
  const entries = Object.entries(files).flatMap(([path, contents]) => [
    `M 644 inline ${path}\ndata ${Buffer.byteLength(contents)}\n`,
    contents,
    '\n',
  ]);
  const commit = 'commit refs/heads/main\ncommitter Test <test@loci.invalid> 0 +0000\ndata 6\nStart\n';
  git(['init', '--quiet', '--bare', '--initial-branch=main']);
  git(['fast-import', '--quiet'], Buffer.concat([commit, ...entries].map((part) => Buffer.from(part))));
  return { repo, commit: git(['rev-parse', 'HEAD']) };
}

export const quote = (text, path) => `> ${text.replaceAll('\n', '\n> ')}\n> --- \`${path}\`\n\n`;

export function record(id, label, body) {
  const fields = ROUTE_FIELDS.map((name) => `- ${name}: nothing to note.\n`).join('');
  const ending = id.includes('-RTE-') ? `${fields}- implementation conclusion status: wired\n\n` : '';
  return `#### ${id}\nLabel: ${label}\n\n${body}\n\n${ending}`;
}

/** Writes a memory member that declares these records at this commit, and returns its path. */
export function member(records, commit, folder = scratch()) {
  const front = `type: agentic-system-analyses/types/agentic-system-memory-report.md\nrun-id: AAS-${randomUUID()}\nreviewed-boundary: "${commit}"`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'memory.md'),
    `---\n${front}\n---\n\n# Pantry memory report\n\n## Shared records\n\n${records.join('')}`,
  );
  return join(folder, 'memory.md');
}

/** A system of stores, each with a writer and a reader, and `quotes` quotes for each of its `size` records. */
export function system(size, quotes = 1) {
  const files = {};
  const evidence = (name, index) => {
    const path = `app/part_${index % 40}.py`;
    const lines = Array.from({ length: quotes }, (_, at) => `def ${name}_${index}_${at}(shelf):`);
    files[path] = (files[path] ?? '') + lines.map((line) => `${line}\n    return shelf\n\n`).join('');
    return lines.map((line) => quote(line, path)).join('');
  };
  const records = Array.from({ length: Math.ceil(size / 3) }, (_, index) => {
    const word = index.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
    const [store, writer, reader] = [`MEM-OBJ-shelf-${word}`, `MEM-RTE-stock-${word}`, `MEM-RTE-fetch-${word}`];
    const link = (id) => `[${id}](#${id.toLowerCase()})`;
    const use = `Storage: a file. It is produced by ${link(writer)}. It is consumed by ${link(reader)}.`;
    return [
      record(store, `Shelf ${index}`, `${use}\n\n${evidence('shelf', index)}`),
      record(writer, `Stock shelf ${index}`, `Progression: delivery → check → shelf.\n\n${evidence('stock', index)}`),
      record(reader, `Fetch from shelf ${index}`, `Progression: order → search → tray.\n\n${evidence('fetch', index)}`),
    ];
  });
  const { repo, commit } = repository(files);
  return { report: member(records.flat().slice(0, size), commit), repo };
}
