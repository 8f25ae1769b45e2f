/** Where features plug into the window, so that the shell needs to know none of them. */
import { signal } from '@preact/signals';
import type { ComponentChild, ComponentType } from 'preact';
import type { DocumentId } from '../backend';
import type { Lines, Selection } from './place';

/** A tab of the middle area. Tabs are sorted by `order`, and the first nine with no `key` get the keys 1 to 9. */
export interface View {
  name: string;
  title: string;
  order: number;
  key?: string;
  component: ComponentType;
}

export const views: View[] = [];

export function defineView(view: View): void {
  views.push(view);
  views.sort((a, b) => a.order - b.order);
}

/** Screens fill the window in place of the open analysis. Show one by setting `screen`. */
export const screens = new Map<string, ComponentType>();

export function defineScreen(name: string, component: ComponentType): void {
  screens.set(name, component);
}

/** Screens that do something other than open the files that are dropped on them. */
export const dropTargets = new Map<string | null, { title: string; take: (paths: string[]) => unknown }>();

/** Kinds of file that are not opened as a report when they are dropped on an open analysis. */
export const droppedFiles: { named: RegExp; take: (paths: string[]) => Promise<unknown> }[] = [];

/** The named places that a feature can fill, with what each is told. */
export interface Slots {
  toolbar: object;
  status: object;
  /** Above everything, on every screen. */
  overlay: object;
  /** The start screen's other ways in. */
  start: object;
  /** What the areas around the view hold. */
  'area.records': object;
  'area.dossier': object;
  'area.source': object;
  'records.top': object;
  /** After a record's label, in lists and tables. */
  'record.badges': { id: string };
  /** Under a record's label, in tables and on cards: why it is disputed or questioned. */
  'record.doubts': { id: string };
  /** Under the Dossier's title. */
  'dossier.top': { selection: Selection };
  'dossier.bottom': { selection: Selection };
  /** Where the code would be, while there is no repository or commit. */
  'source.missing': object;
  'source.top': { path: string };
  /** Under the code or beside it, whichever file is shown. */
  'source.beside': object;
  /** In the code's place, while the user chooses what a name in a record means. */
  'source.guesses': object;
  /** Buttons for the lines that the user has selected. */
  'source.selection': { path: string; lines: Lines };
  'source.gutter': { path: string; line: number };
  /** Beside a block in the Report view, with its first and last line. */
  'report.block': { member: DocumentId; line: number; last: number };
  /** After all else in the status line, since what is there changes while the code is read. */
  'status.code': object;
  /** At the end of the Map's notice of what the analysis lacks. */
  'map.notice': object;
  /** Above the Review view's notes, the summary in the Dossier, and the preview of a memo. */
  'review.top': object;
  'summary.top': object;
  'export.memo': object;
  /** The Review view's list of drafted records and added quotes. */
  'review.drafts': object;
  /** The Review view's list of what agents have proposed. */
  'review.proposals': object;
  /** Under an edge's heading in the Dossier. */
  edge: { id: string };
  /** At the end of a claim in the Claims view. */
  claim: { id: string };
  /** In the heading of a quote. */
  quote: { anchor: number };
}

const filled: { [S in keyof Slots]?: ComponentType<Slots[S]>[] } = {};

export function fill<S extends keyof Slots>(slot: S, component: ComponentType<Slots[S]>): void {
  ((filled[slot] ??= []) as ComponentType<Slots[S]>[]).push(component);
}

export const fillers = <S extends keyof Slots>(slot: S): ComponentType<Slots[S]>[] => filled[slot] ?? [];

/** The open dialog: an element that renders a `Dialog`. */
export const dialog = signal<ComponentChild>(null);

export const showDialog = (element: ComponentChild): void => void (dialog.value = element);
export const closeDialog = (): void => showDialog(null);
