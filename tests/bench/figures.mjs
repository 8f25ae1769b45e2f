/** Summing measurements up, and printing each beside its baseline and target. */

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

const amount = (value, unit) => `${value.toFixed(value < 20 ? 1 : 0)} ${unit}`;

function print(what, measured, baseline, target, met) {
  console.log(`| ${what} | ${measured} | ${baseline} | ${target} | ${met ? 'met' : '**missed**'} |`);
}

export function heading(title) {
  console.log(`\n### ${title}\n\n| What | Loci | Baseline | Target | Result |\n|---|---|---|---|---|`);
}

/** A figure that has no target. */
export function beside(what, value, baseline, unit) {
  console.log(`| ${what} | ${amount(value, unit)} | ${amount(baseline, unit)} | | |`);
}

export function within(what, value, baseline, factor, unit) {
  const ratio = value / baseline;
  print(what, `${amount(value, unit)} (${ratio.toFixed(2)}×)`, amount(baseline, unit), `≤ ${factor}×`, ratio <= factor);
}

export function faster(what, ms, baseline, factor) {
  const ratio = baseline / ms;
  const measured = `${amount(ms, 'ms')} (${ratio.toFixed(1)}× as fast)`;
  print(what, measured, amount(baseline, 'ms'), `≥ ${factor}× as fast`, ratio >= factor);
}

export function under(what, ms, limit, baseline) {
  print(what, amount(ms, 'ms'), amount(baseline, 'ms'), `< ${limit} ms`, ms < limit);
}
