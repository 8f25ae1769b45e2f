/** Finding the stores, binding a report to them and walking its routes: the time that this adds to the index. */
import { member, quote, record } from '../e2e/support/fixtures.mjs';
import { CLI, loci, scratch } from '../e2e/support/processes.mjs';
import { project } from './code.mjs';
import { cost } from './commands.mjs';
import { under, within } from './figures.mjs';

const word = (index) => String(index).replace(/./g, (digit) => 'abcdefghij'[digit]);

/** The project of the index's benchmark, and a report with a store and two routes for every tenth file. */
function system(size) {
  const { repo, commit } = project(size);
  const records = Array.from({ length: size / 10 }, (_, tenth) => {
    const index = tenth * 10;
    const [path, name] = [`app/area_${Math.floor(index / 25)}/part_${index}.py`, `Store${index}x0`];
    const evidence = quote(`class ${name}(`, path);
    return [
      record(`MEM-OBJ-rows-${word(index)}`, `Rows ${index}`, `The list \`${name}.rows\`.\n\n${evidence}`),
      record(`MEM-RTE-save-${word(index)}`, `Save ${index}`, `\`${name}.save\` in \`${path}\` keeps a text.`),
      record(`MEM-RTE-best-${word(index)}`, `Best ${index}`, `\`${name}.best\` in \`${path}\` finds texts.`),
    ];
  });
  return { repo, report: member(records.flat(), commit) };
}

/** A process that only builds the index, and whole exports with the report and without. */
function commands({ repo, report }) {
  const { commit, anchors } = JSON.parse(loci(scratch(), ['check', report, '--repo', repo, '--json']).stdout);
  const source = ['--repo', repo, '--commit', commit];
  const exporting = (...paths) => ['export', ...paths, ...source, '--format', 'json'];
  return { index: ['symbol', `${anchors[0].path}:1:1`, ...source], bound: exporting(report), bare: exporting() };
}

/** A difference of two times swings with the machine's pace, so the commands take turns and each one's best counts. */
function fastest(all, rounds) {
  const runs = Array.from({ length: rounds }, () => all.map((args) => cost(CLI, args, 1)));
  return all.map((_, at) => runs.map((round) => round[at]).sort((a, b) => a.ms - b.ms)[0]);
}

/** With a report, that report and its repository. Without, 350 generated files. */
export function discover(subject) {
  const [index, bound, bare] = fastest(Object.values(commands(subject ?? system(350))), 7);
  under('Exporting with the code’s edges, beyond the index', bound.ms - index.ms, 1000, index.ms);
  under('Exporting the Map of a bare repository, beyond the index', bare.ms - index.ms, 1000, index.ms);
}

export function discoverGrowth() {
  const both = [350, 3500].map((size) => commands(system(size))).flatMap(({ index, bound }) => [index, bound]);
  const [fewIndex, few, manyIndex, many] = fastest(both, 7);
  within('Time beyond the index at 3,500 files, against 350', many.ms - manyIndex.ms, few.ms - fewIndex.ms, 15, 'ms');
  within('Memory at 3,500 files, against 350', many.mb, few.mb, 15, 'MB');
}
