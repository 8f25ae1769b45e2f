/** Buttons and other small controls. */
import type { LucideIcon } from 'lucide-preact';
import { Search } from 'lucide-preact';
import type { ComponentChildren, ComponentProps, Ref } from 'preact';
import { memo } from 'preact/compat';
import { actions, describeAction, isEnabled, keyCaps, runAction } from '../state/actions';
import { classes } from '../state/words';

type ButtonProps = Omit<ComponentProps<'button'>, 'icon' | 'class'> & { icon?: LucideIcon; class?: string };

/** Most buttons are drawn again with the same icon, and making one takes long. */
const Glyph = memo(({ icon: Icon, size }: { icon: LucideIcon; size: number }) => <Icon size={size} aria-hidden />);

export function Button({ icon, primary, children, ...rest }: ButtonProps & { primary?: boolean }) {
  return (
    <button type="button" {...rest} class={classes('button', primary && 'primary', rest.class)}>
      {icon && <Glyph icon={icon} size={14} />}
      {children}
    </button>
  );
}

export function IconButton({ icon, label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" aria-label={label} title={label} {...rest} class={classes('icon-button', rest.class)}>
      <Glyph icon={icon} size={16} />
    </button>
  );
}

/** A button that runs an action, and is absent where the action is. */
export function ActionButton({ id, icon, pressed }: { id: string; icon: LucideIcon; pressed?: boolean }) {
  const action = actions.find((candidate) => candidate.id === id);
  if (!action) return null;
  const state = { disabled: !isEnabled(action), 'aria-pressed': pressed, 'data-action': id };
  return <IconButton icon={icon} label={describeAction(id)} onClick={() => runAction(id)} {...state} />;
}

interface FilterProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  inputRef?: Ref<HTMLInputElement>;
}

export function Filter({ label, value, onInput, onKeyDown, inputRef }: FilterProps) {
  const keyDown = (event: KeyboardEvent) => {
    onKeyDown?.(event);
    if (event.key !== 'Escape' || !value || event.defaultPrevented) return;
    event.preventDefault();
    onInput('');
  };
  return (
    <label class="filter">
      <Search size={14} aria-hidden />
      <input
        ref={inputRef}
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={keyDown}
      />
    </label>
  );
}

interface SegmentsProps<T> {
  label: string;
  options: [T, ComponentChildren][];
  value: T;
  onChange: (value: T) => void;
}

/** A choice of one among a few. */
export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([option, title]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {title}
        </button>
      ))}
    </div>
  );
}

export function Keys({ of }: { of: string }) {
  return (
    <span class="keys">
      {keyCaps(of).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}

/** A key handler that moves the focus among a container's `selector` elements with the arrows, Home and End. */
export function arrowsAmong(selector: string, [previous, next] = ['ArrowUp', 'ArrowDown'], activate = false) {
  return (event: KeyboardEvent) => {
    const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(selector)];
    const at = items.indexOf(document.activeElement as HTMLElement);
    const to = { [previous]: at - 1, [next]: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    items[to]?.focus();
    if (activate) items[to]?.click();
  };
}
