import { ChevronDown, ChevronUp, X } from 'lucide-preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Filter, IconButton } from '../../components/controls';

const MOST_MATCHES = 5000;

export interface Match {
  line: number;
  span: [number, number];
}

/** Case matters only if the query has a capital. */
function find(lines: string[], query: string): Match[] {
  const pattern = new RegExp(query.replace(/[^\w\s]/g, '\\$&'), query === query.toLowerCase() ? 'gi' : 'g');
  const found: Match[] = [];
  for (const [index, text] of query ? lines.entries() : []) {
    for (const hit of text.matchAll(pattern))
      found.push({ line: index + 1, span: [hit.index, hit.index + hit[0].length] });
    if (found.length >= MOST_MATCHES) break;
  }
  return found;
}

interface Props {
  lines: string[];
  /** The field takes the focus whenever this changes. */
  request: number;
  onMatch: (match: Match | null) => void;
  onClose: () => void;
}

export function FindBar({ lines, request, onMatch, onClose }: Props) {
  const [query, setQuery] = useState('');
  const [position, setPosition] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const found = useMemo(() => find(lines, query), [lines, query]);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, [request]);
  useEffect(() => setPosition(0), [found]);
  useEffect(() => onMatch(found[position] ?? null), [found, position]);
  const step = (by: number) => setPosition((position + by + found.length) % Math.max(found.length, 1));
  const close = () => {
    onClose();
    document.querySelector<HTMLElement>('.code')?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Enter') step(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  };
  const total = `${found.length}${found.length >= MOST_MATCHES ? '+' : ''}`;
  return (
    <div class="find-bar" role="search">
      <Filter label="Find in this file" value={query} onInput={setQuery} onKeyDown={onKeyDown} inputRef={input} />
      <span class="muted small" aria-live="polite">
        {query && (found.length > 0 ? `${position + 1} of ${total}` : 'No match')}
      </span>
      <IconButton icon={ChevronUp} label="Previous match" disabled={found.length === 0} onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={found.length === 0} onClick={() => step(1)} />
      <IconButton icon={X} label="Close" onClick={close} />
    </div>
  );
}
