/** Stepping through quotes: those of the selected record, or else those of the file on screen. */
import { computed } from '@preact/signals';
import { anchorsByPath, evidenceFor, type Numbered } from '../../state/analysis';
import { selectedId, showAnchor, source } from '../../state/place';

const byLine = (a: Numbered, b: Numbered) => (a.lines?.[0] ?? Infinity) - (b.lines?.[0] ?? Infinity);

export const series = computed(() => {
  const at = source.value;
  const own = selectedId.value ? evidenceFor(selectedId.value) : [];
  const ofRecord = own.some(({ index }) => index === at?.anchor) || !at;
  const quotes = ofRecord ? own : (anchorsByPath.value.get(at.path) ?? []).toSorted(byLine);
  return { quotes, ofRecord, position: quotes.findIndex(({ index }) => index === at?.anchor) };
});

export function stepQuote(step: 1 | -1): void {
  const { quotes, position } = series.peek();
  const line = source.peek()?.lines?.[0] ?? 0;
  const after = quotes.findIndex(({ lines }) => (lines?.[0] ?? 0) > line);
  // From lines that are no quote, the nearest one in that direction is next.
  const to = position >= 0 ? position + step : Math.max(after, 0) + Math.min(step, 0);
  const next = quotes.at(to % quotes.length);
  if (next) showAnchor(next.index);
}
