/** One line of a file with its gutter. It is drawn again only when it changes. */
import { memo } from 'preact/compat';
import type { Anchor, Token } from '../../backend';
import { lineNumber, wrapped } from '../../components/codeRows';
import { Slot } from '../../components/Slot';
import { Tokens } from '../../components/Tokens';
import { labelOf, subjectOf } from '../../state/analysis';
import type { Mark } from '../../state/codeLayer';
import type { Loaded } from '../../state/files';
import { classes } from '../../state/words';

/** What the pointer does in the gutter. */
export interface GutterEvents {
  press(line: number, extend: boolean): void;
  drag(line: number): void;
  select(first: number, last: number): void;
}

interface Props {
  file: Loaded;
  line: number;
  tokens?: Token[];
  /** Those that cover it. */
  quotes?: Anchor[];
  /** The class of a line that is shown as evidence, or chosen. */
  mark?: string;
  wraps: boolean;
  found?: [number, number];
  marks?: Mark[];
  events: GutterEvents;
}

const ownerOf = (quote: Anchor) =>
  labelOf(subjectOf(quote) ?? (quote.member === 'proposals' ? 'an agent’s proposal' : `the ${quote.member} report`));

export const Line = memo(function Line({ file: { path, lines }, line, quotes = [], mark, events, ...look }: Props) {
  const text = lines[line - 1] ?? '';
  const names = [...new Set(quotes.map(ownerOf))];
  const spans = quotes.flatMap((quote) => quote.lines ?? []);
  const verb = quotes.some(({ bare }) => bare) ? 'Cited' : 'Quoted';
  return (
    <div class={classes('code-line', mark, look.wraps && 'wraps')} data-line={line}>
      <span class="gutter">
        <span
          class="line-number"
          onMouseDown={(event) => event.button === 0 && events.press(line, event.shiftKey)}
          onMouseEnter={(event) => event.buttons === 1 && events.drag(line)}
        >
          {lineNumber(line, lines.length)}
        </span>
        <span
          class={classes('gutter-mark', quotes.length > 0 && 'quotes', names.length > 1 && 'several')}
          title={names.length > 0 ? `${verb} by: ${names.join('; ')}` : undefined}
          onClick={() => spans.length > 0 && events.select(Math.min(...spans), Math.max(...spans))}
        />
        <Slot name="source.gutter" props={{ path, line }} />
      </span>
      <code style={look.wraps ? wrapped(text, String(lines.length).length) : undefined}>
        <Tokens text={text} {...look} />
      </code>
    </div>
  );
});
