import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../components/controls';

interface Props {
  icon: LucideIcon;
  label: string;
  class: string;
  children: ComponentChildren;
}

/** A button with a panel that closes on Escape, or on a press anywhere else. */
export function Popover({ icon, label, class: name, children }: Props) {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const close = (event: Event) => root.current?.contains(event.target as Node) || setOpen(false);
    addEventListener('pointerdown', close, true);
    return () => removeEventListener('pointerdown', close, true);
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || !open) return;
    event.preventDefault();
    setOpen(false);
    root.current?.querySelector('button')?.focus();
  };
  return (
    <div class={`graph-popover ${name}`} ref={root} onKeyDown={onKeyDown}>
      <Button icon={icon} class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        {label}
      </Button>
      {open && <div class="graph-popover-panel">{children}</div>}
    </div>
  );
}
