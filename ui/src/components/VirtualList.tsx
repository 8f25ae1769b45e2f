import type { ComponentChild, ComponentProps, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { bringIntoView, rowAt } from './landing';

/** Rows come and go this many pixels at a time, so that few frames of a scroll change any, and none changes many. */
const CHUNK_HEIGHT = 108;
/** After a jump only the rows in view are drawn, and those around them this much later. */
const MARGIN_DELAY_MS = 150;

/** What each list does when the wheel turns. They share one listener, since WebKit restyles the page for a new one. */
const onWheel = new WeakMap<EventTarget, () => void>();
addEventListener('wheel', (event) => event.composedPath().forEach((target) => onWheel.get(target)?.()), {
  passive: true,
});

type Props = Omit<ComponentProps<'div'>, 'children' | 'ref' | 'role'> & {
  role?: 'tree' | 'list' | 'listbox' | 'region';
  count: number;
  rowHeight: number;
  /** Draws one row, which must have a key and be `rowHeight` tall, unless it is among `tall`. */
  row: (index: number) => ComponentChild;
  /** The first and last row to bring into view, whenever this value changes. */
  reveal?: [number, number] | null;
  /** The first and last of a few rows that may wrap. */
  tall?: [number, number] | null;
  /** The revealed rows are measured once they are drawn, and kept in view through a resize until the user scrolls. */
  exact?: boolean;
  scroller?: RefObject<HTMLDivElement | null>;
};

/** A scrolling list that draws only the rows in view. */
export function VirtualList({ count, rowHeight, row, reveal, tall, exact, scroller, ...rest }: Props) {
  const own = useRef<HTMLDivElement>(null);
  const element = scroller ?? own;
  const [first, setFirst] = useState(0);
  // No row is drawn until it is known which are in view.
  const [shown, setShown] = useState(0);
  const landing = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [resizes, setResizes] = useState(0);
  const isHeld = useRef(false);
  const isUnsettled = useRef(false);
  // What tall rows add is remembered, so that nothing jumps when they scroll out of the drawn ones.
  const added = useMemo(() => new Map<number, number>(), []);
  useMemo(() => added.clear(), [String(tall)]);
  const topOf = (index: number) =>
    [...added].reduce((sum, [at, more]) => sum + (at < index ? more : 0), index * rowHeight);
  const drawn = useRef({ first, shown });
  drawn.current = { first, shown };
  const measure = () => {
    const { scrollTop = 0, clientHeight = 0 } = element.current ?? {};
    const [top, bottom] = [rowAt(scrollTop, rowHeight, added), rowAt(scrollTop + clientHeight, rowHeight, added)];
    if (landing.current && drawn.current.first <= top && bottom < drawn.current.first + drawn.current.shown) return;
    const chunk = landing.current ? 1 : Math.ceil(CHUNK_HEIGHT / rowHeight);
    setFirst(Math.max(0, (Math.floor(top / chunk) - 1) * chunk));
    setShown(Math.ceil(clientHeight / rowHeight) + (landing.current ? 2 : 3 * chunk));
  };
  const land = () => {
    clearTimeout(landing.current);
    landing.current = setTimeout(() => {
      landing.current = undefined;
      if (element.current) measure();
    }, MARGIN_DELAY_MS);
  };
  useLayoutEffect(() => {
    const sizeNow = () => `${element.current?.clientWidth} ${element.current?.clientHeight}`;
    let size = sizeNow();
    const observer = new ResizeObserver(() => {
      if (isHeld.current && size !== sizeNow()) setResizes((before) => before + 1);
      size = sizeNow();
      measure();
    });
    if (element.current) observer.observe(element.current);
    land();
    measure();
    return () => observer.disconnect();
  }, [rowHeight]);
  useLayoutEffect(() => {
    const list = element.current;
    isHeld.current = isUnsettled.current = Boolean(exact && reveal);
    if (!list || !reveal) return;
    const [top, bottom] = [topOf(reveal[0]), topOf(reveal[1] + 1)];
    const [above, below] = [list.scrollTop - top, bottom - list.scrollTop - list.clientHeight];
    // A step just past the edge scrolls by that step; a jump puts the rows in the middle.
    if (above > 0 && above <= rowHeight) list.scrollTop -= above;
    else if (below > 0 && below <= rowHeight && reveal[0] === reveal[1]) list.scrollTop += below;
    else if (above > 0 || below > 0) list.scrollTop = top - Math.max(rowHeight, (list.clientHeight - bottom + top) / 2);
    if (reveal[1] < first || reveal[0] >= first + shown) land();
    measure();
  }, [reveal, resizes]);
  const start = Math.min(first, Math.max(0, count - 1));
  const rows = Array.from({ length: Math.min(shown, count - start) }, (_, offset) => row(start + offset));
  useLayoutEffect(() => {
    const [from, to] = tall ?? [0, -1];
    const children = element.current?.firstElementChild?.children;
    for (let index = Math.max(from, start); index <= Math.min(to, start + rows.length - 1); index++)
      added.set(index, (children?.[index - start]?.clientHeight ?? rowHeight) - rowHeight);
  });
  useLayoutEffect(() => {
    const list = element.current;
    const [from, to] = reveal?.map((index) => list?.firstElementChild?.children[index - start]) ?? [];
    if (!isUnsettled.current || !list || !from) return;
    isUnsettled.current = false;
    bringIntoView(list, from, to);
  });
  const letGo = () => (isHeld.current = isUnsettled.current = false);
  useLayoutEffect(() => void (element.current && onWheel.set(element.current, letGo)), []);
  return (
    <div {...(rest as ComponentProps<'div'>)} ref={element} onScroll={measure} onPointerDown={letGo}>
      <div class="virtual-rows" style={{ minHeight: `${topOf(count)}px`, paddingTop: `${topOf(start)}px` }}>
        {rows}
      </div>
    </div>
  );
}
