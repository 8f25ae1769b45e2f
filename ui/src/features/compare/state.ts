/** What the comparison shows. It lasts while the user follows a cell to the code and comes back. */
import { signal } from '@preact/signals';
import type { FacetChoice, Profiled } from '../../backend';

export const chosen = signal<FacetChoice[]>([]);
/** The cell whose findings are open. */
export const opened = signal<{ id: string; system: string; axis: string } | null>(null);
/** The systems that are ticked, two at most. */
export const pair = signal<Profiled[]>([]);
export const sideBySide = signal(false);

export const keyOf = ({ axis, is_assessment, name }: FacetChoice): string => `${axis} ${is_assessment} ${name}`;
export const isChosen = (choice: FacetChoice): boolean => chosen.value.some((other) => keyOf(other) === keyOf(choice));

export function toggleChoice(choice: FacetChoice): void {
  const others = chosen.value.filter((other) => keyOf(other) !== keyOf(choice));
  chosen.value = isChosen(choice) ? others : [...others, choice];
}

/** A third tick replaces the second, so that one system can be held against several in turn. */
export function togglePaired(system: Profiled): void {
  const others = pair.value.filter(({ id }) => id !== system.id);
  pair.value = others.length < pair.value.length ? others : [...others.slice(0, 1), system];
}

export const openCell = ({ id, system }: Profiled, axis: string): void => void (opened.value = { id, system, axis });
