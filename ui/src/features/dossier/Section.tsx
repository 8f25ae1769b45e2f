import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../components/controls';
import { soughtSection } from '../../state/dossiers';
import { setting } from '../../state/settings';

const FIRST_SHOWN = 30;

/** Which sections the user has opened or closed. That holds from record to record. */
const chosen = setting<Record<string, boolean>>('dossier.sections', {});

interface Props<T> {
  title: string;
  items: T[];
  /** It starts closed. */
  closed?: boolean;
  /** False leaves the number of items out of the heading. */
  count?: boolean;
  children: (item: T) => ComponentChildren;
}

/** A part of the Dossier that folds. With no items it is left out. */
export function Section<T>({ title, items, closed, count = true, children }: Props<T>) {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const element = useRef<HTMLElement>(null);
  const isSought = soughtSection.value === title;
  useEffect(() => {
    if (!isSought) return;
    if (chosen.peek()[title] === false) chosen.value = { ...chosen.peek(), [title]: true };
    soughtSection.value = null;
    requestAnimationFrame(() => element.current?.scrollIntoView());
  }, [isSought]);
  if (items.length === 0) return null;
  const open = chosen.value[title] ?? !closed;
  return (
    <section ref={element} class="dossier-section" aria-label={title}>
      <button
        type="button"
        class="eyebrow"
        aria-expanded={open}
        onClick={() => (chosen.value = { ...chosen.value, [title]: !open })}
      >
        <ChevronRight size={12} aria-hidden />
        {title}
        {count && <span>{items.length}</span>}
      </button>
      {open && items.slice(0, limit).map((item, index) => <div key={index}>{children(item)}</div>)}
      {open && items.length > limit && <Button onClick={() => setLimit(limit * 10)}>Show more</Button>}
    </section>
  );
}
