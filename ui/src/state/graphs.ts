/** What each graph view shows. It is part of the place, so Back, Forward and a restart bring it back. */
import { batch, computed, signal } from '@preact/signals';
import { backend, type GraphView, type SceneRequest, type SceneTarget } from '../backend';
import { analysis, edges, kindOf, records } from './analysis';
import { soughtSection, WAY_TO_MODEL } from './dossiers';
import { reveal } from './layout';
import {
  atRecord,
  atSite,
  go,
  place,
  replace,
  selectedId,
  selection,
  selectRecord,
  showAnchor,
  showFile,
  view,
  type Place,
} from './place';

export const BLANK: SceneRequest = {
  view: 'map',
  record: null,
  pane: null,
  detail: null,
  expanded: [],
  pinned: [],
  dragged: [],
  hidden_kinds: [],
  hidden_bases: [],
  files: false,
  path_to: null,
};

interface State extends SceneRequest {
  /** The record that was last selected inside the picture, which therefore did not become its subject. */
  clicked: string | null;
}

export const TITLES: Record<GraphView, string> = {
  map: 'Map',
  route: 'Route',
  authority: 'Authority',
  relations: 'Relations',
};

export const graphView = computed(() => (view.value in TITLES ? (view.value as GraphView) : null));
/** The size of the graph pane, as last laid out for. */
export const paneSize = signal<[number, number] | null>(null);

const exists = (id: string | null): id is string =>
  !!id &&
  (records.value.has(id) ||
    !!analysis.value?.undeclared.includes(id) ||
    !!analysis.value?.edges.some((edge) => edge.from === id || edge.to === id));

/** The record that Route or Relations is about: the selection if it can be, else the last one, else a likely first. */
function subject(name: GraphView, stored: State): string | null {
  const suits = (id: string | null): id is string =>
    (name === 'relations' || (!!id && kindOf(id) === 'RTE')) && exists(id);
  const selected = selectedId.value;
  if (selected !== stored.clicked && suits(selected)) return selected;
  if (suits(stored.record)) return stored.record;
  const writes = analysis.value?.edges.filter((edge) => edge.kind === 'writes' && edge.basis !== 'suggested') ?? [];
  const writers = [...writes.filter((edge) => edge.to === selected), ...writes].map((edge) => edge.from);
  return [...writers.filter((id) => records.value.has(id)), ...records.value.keys()].find(suits) ?? null;
}

export function stateOf(name: GraphView): State {
  const stored: State = { ...BLANK, clicked: null, ...(place.value.states[name] as Partial<State>), view: name };
  if (name === 'map' || name === 'authority') return stored;
  const record = subject(name, stored);
  const path_to = exists(stored.path_to) ? stored.path_to : null;
  return record === stored.record ? { ...stored, path_to } : centred(stored, record);
}

/** Filters and pins outlast a change of subject. The arrangement does not. */
function centred(state: State, record: string | null): State {
  const pinned = state.pinned.map(({ id }) => ({ id, after: 0 }));
  return { ...state, record, clicked: null, expanded: [], dragged: [], path_to: null, pinned, pane: null };
}

const withState = (state: State) => ({ states: { ...place.peek().states, [state.view]: state } });

export function change(name: GraphView, patch: Partial<State>, move: typeof go = go): void {
  move(withState({ ...stateOf(name), ...patch }));
}

/** Keeps the subject that the selection gave, for when the selection moves on to something that cannot be one. */
export const remember = (name: GraphView): void => change(name, {}, replace);

export function requestOf(name: GraphView): SceneRequest {
  const { clicked: _, ...request } = stateOf(name);
  // Dragged nodes have their places in the layout for the pane that they were dragged in.
  return { ...request, pane: (request.dragged.length > 0 && request.pane) || paneSize.value };
}

/** The request behind the picture on screen, from which an export or a walkthrough can make it again. */
export const shownRequest = computed(() => graphView.value && requestOf(graphView.value));

export function showRequest(request: SceneRequest, patch: Partial<Place> = {}): void {
  const selected = 'selection' in patch ? patch.selection : selection.peek();
  reveal('view');
  go({
    view: request.view,
    ...patch,
    ...withState({ ...request, clicked: selected?.kind === 'record' ? selected.id : null }),
  });
}

/** Selects a record and makes it the subject of a view. */
export function openIn(name: GraphView, id: string): void {
  showRequest(centred(stateOf(name), id), { selection: { kind: 'record', id }, source: atRecord(id) });
}

/** The selection, as a scene knows it. */
export const selectedTarget = computed((): SceneTarget | null => {
  const now = selection.value;
  if (now?.kind === 'record') return { to: 'record', id: now.id };
  if (now?.kind === 'edge') return { to: 'edge', id: now.ids[0] ?? '' };
  return now?.kind === 'passage' ? { to: 'passage', member: now.member, line: now.line } : null;
});

/** Does what a click on a card, chip or line asks for. `all` is everything behind that line. */
export function follow(target: SceneTarget, all: SceneTarget[] = [target]): void {
  const name = graphView.peek();
  switch (target.to) {
    case 'record': {
      const clicked = name ? withState({ ...stateOf(name), clicked: target.id }) : {};
      return go({ selection: { kind: 'record', id: target.id }, source: atRecord(target.id), ...clicked });
    }
    case 'edge': {
      const ids = all.flatMap((each) => (each.to === 'edge' ? [each.id] : []));
      const edge = edges.peek().get(target.id);
      reveal('dossier');
      return go({
        selection: { kind: 'edge', ids },
        source: edge ? (atSite(edge) ?? atRecord(edge.to) ?? atRecord(edge.from)) : null,
      });
    }
    case 'passage':
      reveal('dossier');
      return go({ selection: { kind: 'passage', member: target.member, line: target.line } });
    case 'anchor':
      return showAnchor(target.index);
    case 'file':
      return showFile(target.path);
    case 'line':
      return showFile(target.path, [target.line, target.line]);
    case 'toggle':
      if (!backend.readOnly) return void (name && toggleExpanded(name, target.key));
      // A read-only copy holds no scene of an opened card, but has one of each route, and the matrix has each part.
      return kindOf(target.key) === 'OBJ' ? selectRecord(target.key, { view: 'matrix' }) : openIn('route', target.key);
    case 'more':
      if (backend.readOnly) return openIn('relations', stateOf('relations').record ?? '');
      return void (name && change(name, { expanded: [...stateOf(name).expanded, target.key] }));
  }
}

/** Selects a store, and shows its way to a model: the places in the Dossier, and the first of them in the source. */
export function showWayToModel(id: string): void {
  const [start] = analysis.peek()?.code?.bound.find((bound) => bound.id === id)?.to_model ?? [];
  batch(() => {
    follow({ to: 'record', id });
    if (!start) return;
    reveal('dossier');
    replace({ source: { path: start.path, lines: [start.line, start.line], anchor: null } });
  });
  // By then the Dossier before, which may have that section too, is gone.
  if (start) setTimeout(() => (soughtSection.value = WAY_TO_MODEL));
}

export const toggled = <T>(items: T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

export function toggleExpanded(name: GraphView, key: string): void {
  change(name, { expanded: toggled(stateOf(name).expanded, key) });
}

/** What becomes of a link that the user draws from one record's card to another's. */
export const onConnect = signal<((from: string, to: string) => void) | null>(null);
