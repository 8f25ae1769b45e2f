import { h } from 'preact';
import { fillers, type Slots } from '../state/registry';

/** Draws whatever features have put in a slot. */
export function Slot<S extends keyof Slots>({ name, props }: { name: S; props: Slots[S] }) {
  return <>{fillers(name).map((component) => h<Slots[S]>(component, props))}</>;
}
