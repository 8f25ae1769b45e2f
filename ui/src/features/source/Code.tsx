/** The numbered, coloured lines of a file. Only those in view are drawn. */
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { LINE_HEIGHT, quotedPart } from '../../components/codeRows';
import { VirtualList } from '../../components/VirtualList';
import { anchors, anchorsByPath, groupBy, isVerified } from '../../state/analysis';
import { codeLayer } from '../../state/codeLayer';
import { useColours, type Loaded } from '../../state/files';
import { replace, type Lines, type SourcePlace } from '../../state/place';
import { holdsLine } from '../../state/symbols';
import type { Match } from './FindBar';
import { Line, type GutterEvents } from './Line';

interface Props {
  file: Loaded;
  at: SourcePlace;
  match?: Match | null;
}

function lineAt(node: Node | null | undefined): number {
  const row = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('.code-line');
  return Number(row?.dataset.line ?? 0);
}

/** The file before had the focus as it went. */
let hadFocus = false;

/** Each file has an element of its own, which takes the focus over. */
function useFocusAcrossFiles() {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const own = element.current;
    if (hadFocus && document.activeElement === document.body) own?.focus({ preventScroll: true });
    return () => void (hadFocus = document.activeElement === own);
  }, []);
  return element;
}

export function Code({ file, at, match }: Props) {
  const { path, lines } = file;
  const scroller = useFocusAcrossFiles();
  const colours = useColours(path);
  const tokens = colours.loading ? undefined : colours.data?.lines;
  const inFile = anchorsByPath.value.get(path);
  const quotesAt = useMemo(() => {
    const covered = (inFile ?? []).flatMap((anchor) => {
      const [first, last] = anchor.lines ?? [1, 0];
      return Array.from({ length: last - first + 1 }, (_, offset) => ({ line: first + offset, anchor }));
    });
    const byLine = [...groupBy(covered, ({ line }) => line)];
    return new Map(byLine.map(([line, all]) => [line, all.map(({ anchor }) => anchor)]));
  }, [inFile]);

  // The user's own selection grows from `origin` to `head`.
  const ends = useRef({ origin: 0, head: 0, lines: null as Lines | null });
  const select = (origin: number, head: number) => {
    ends.current = { origin, head, lines: [Math.min(origin, head), Math.max(origin, head)] };
    replace({ source: { path, lines: ends.current.lines, anchor: null } });
  };
  const own = at.lines !== null && at.lines === ends.current.lines;
  const [origin, head] = own ? [ends.current.origin, ends.current.head] : (at.lines ?? [0, 0]);
  const latest = useRef({ own, origin, select });
  latest.current = { own, origin, select };
  const events = useMemo(
    (): GutterEvents => ({
      press(line, extend) {
        // Text that an earlier drag selected would count again as the button comes up.
        getSelection()?.removeAllRanges();
        latest.current.select((extend && latest.current.origin) || line, line);
      },
      drag: (line) => latest.current.own && latest.current.select(latest.current.origin, line),
      select: (first, last) => latest.current.select(first, last),
    }),
    [],
  );
  const reveal = useMemo((): Lines | null => {
    const [first, last] = match ? [match.line, match.line] : own ? [head, head] : (at.lines ?? [0, 0]);
    return first ? [first - 1, last - 1] : null;
  }, [at, match]);

  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.floor((event.currentTarget as HTMLElement).clientHeight / LINE_HEIGHT);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = (steps as Record<string, number>)[event.key];
    if (step === undefined) return codeLayer.onKeyDown?.(event);
    event.preventDefault();
    const to = Math.max(1, Math.min(lines.length, head + step));
    select(event.shiftKey && origin ? origin : to, to);
  };
  const onMouseUp = ({ button }: MouseEvent) => {
    const dragged = getSelection();
    const [from, to] = [lineAt(dragged?.anchorNode), lineAt(dragged?.focusNode)];
    if (button === 0 && !dragged?.isCollapsed && from && to) select(from, to);
  };

  const anchor = at.anchor === null ? undefined : anchors.value[at.anchor];
  const mark = !anchor || anchor.bare ? 'selected' : isVerified(anchor) ? 'quoted' : 'doubtful';
  // Lines that were led to wrap, so that all of them shows. The user's own choice must not move under the pointer.
  const wrapping = own ? null : at.lines;
  const start = at.lines?.[0] ?? 0;
  const part = useMemo(
    () => (anchor?.quote ? quotedPart(lines[start - 1] ?? '', anchor.quote) : undefined),
    [anchor, lines, start],
  );
  const foundOn = (line: number) => (match?.line === line ? match.span : line === start ? part : undefined);
  const row = (index: number) => {
    const line = index + 1;
    const isMarked = holdsLine(at.lines, line);
    return (
      <Line
        key={line}
        {...{ file, line, events }}
        tokens={tokens?.[index]}
        quotes={quotesAt.get(line)}
        mark={isMarked ? mark : undefined}
        wraps={isMarked && wrapping !== null}
        found={foundOn(line)}
        marks={codeLayer.marks?.(path, line)}
      />
    );
  };
  return (
    <VirtualList
      class="code"
      role="region"
      tabIndex={0}
      data-focus-first
      data-path={path}
      aria-label={`${path}${colours.data?.language ? `, ${colours.data.language}` : ''}`}
      count={lines.length}
      rowHeight={LINE_HEIGHT}
      row={row}
      scroller={scroller}
      reveal={reveal}
      tall={wrapping && [wrapping[0] - 1, wrapping[1] - 1]}
      exact={!own || Boolean(match)}
      onKeyDown={onKeyDown}
      onMouseUp={onMouseUp}
      onScrollCapture={codeLayer.onScroll}
      {...codeLayer.pointer}
    />
  );
}
