/** Confirming, rejecting, adding and directing edges. */
import { computed } from '@preact/signals';
import type { Change, DecisionView, Edge, EdgeKind, Thread } from '../../backend';
import { analysis, edges, kindOf } from '../../state/analysis';
import { notify } from '../../state/notices';
import { go, replace, selection } from '../../state/place';
import { pairOf, review, threadsOn, write } from '../../state/review';
import { placeOf } from '../../state/targets';

type Ends = Pick<Edge, 'from' | 'to'>;
export type Flow = 'writes' | 'reads';

export const DIRECTIONS: { title: string; key: string; flows: Flow[] }[] = [
  { title: 'Writes', key: 'W', flows: ['writes'] },
  { title: 'Reads', key: 'R', flows: ['reads'] },
  { title: 'Both', key: 'B', flows: ['writes', 'reads'] },
];

export const decisions = computed(() => new Map(review.value.decisions.map((each) => [each.edge, each])));

export const decide = (kind: EdgeKind, { from, to }: Ends, accepted: boolean): Change => ({
  do: 'decide',
  decision: { kind, from, to, accepted },
});

export const flowId = (flow: Flow, { from, to }: Ends): string => `${flow}:${from}>${to}`;

export const canFlow = ({ kind, from, to }: Edge): boolean =>
  ['writes', 'reads', 'related'].includes(kind) && kindOf(from) === 'RTE' && kindOf(to) === 'OBJ';

export const canReject = ({ kind }: Edge): boolean => kind !== 'supersedes' && kind !== 'conflicts';

/** Makes a route write an object, read it or both, and nothing else. */
export function directing(ends: Ends, flows: Flow[]): Change[] {
  const concerned = (flow: Flow) => flows.includes(flow) || edges.peek().has(flowId(flow, ends));
  return (['writes', 'reads'] as const).filter(concerned).map((flow) => decide(flow, ends, flows.includes(flow)));
}

export async function direct(edge: Ends, flows: Flow[]): Promise<void> {
  if (!(await write('the direction', ...directing(edge, flows)))) return;
  replace({ selection: { kind: 'edge', ids: flows.map((flow) => flowId(flow, edge)) } });
}

/** The lines between routes and objects that no one has given a direction or vouched for. */
export const openEdges = computed(
  () =>
    analysis.value?.edges
      .filter((edge) => canFlow(edge) && (edge.kind === 'related' || edge.basis === 'suggested'))
      .filter((edge) => !decisions.value.has(edge.id))
      .toSorted((a, b) => a.id.localeCompare(b.id)) ?? [],
);

/** The edge that the keys act on: the first of a selected line that is still open, else its first. */
export const selectedEdge = computed(() => {
  const ids = selection.value?.kind === 'edge' ? selection.value.ids : [];
  return openEdges.value.find(({ id }) => ids.includes(id)) ?? edges.value.get(ids[0] ?? '');
});

/** Pairs whose decision is on its way to the database. */
const pending = new Set<string>();

export function nextOpenEdge(): void {
  const open = openEdges.peek().filter(({ id }) => !pending.has(pairOf(id)));
  const after = selectedEdge.peek()?.id ?? '';
  const next = open.find(({ id }) => id.localeCompare(after) > 0) ?? open[0];
  if (next) go(placeOf({ kind: 'edge', id: next.id }));
  else notify('Every line between a route and an object has a direction or a decision.');
}

/** Moves on only from a line that was open, since only then is the analyst working through them. */
export async function decideAndMoveOn(edge: Edge, changes: Change[]): Promise<boolean> {
  const wasOpen = openEdges.peek().includes(edge);
  pending.add(pairOf(edge.id));
  const writing = write('the decision on the edge', ...changes);
  if (wasOpen) nextOpenEdge();
  const stayed = selectedEdge.peek() === edge;
  const written = await writing;
  pending.delete(pairOf(edge.id));
  if (!written || stayed) replace(placeOf({ kind: 'edge', id: edge.id }));
  return written !== undefined;
}

/** Rejects an edge, or gives the reason for an earlier rejection. The reason is a note that disputes the edge. */
export async function reject(id: string, reason: string, { movesOn }: { movesOn: boolean }): Promise<boolean> {
  const edge = edges.peek().get(id);
  const changes: Change[] = [];
  if (reason.trim())
    changes.push({ do: 'add-note', target: { kind: 'edge', id }, text: reason, verdict: 'disputed', tags: [] });
  if (edge) changes.push(decide(edge.kind, edge, false));
  if (edge && movesOn) return decideAndMoveOn(edge, changes);
  return changes.length === 0 || (await write('the decision on the edge', ...changes)) !== undefined;
}

/** The disputes of an edge that nobody has resolved. */
export const reasonsAgainst = (id: string): Thread[] =>
  threadsOn({ kind: 'edge', id }).filter(
    ({ on: { target }, note, resolved_by }) =>
      target.kind === 'edge' && target.id === id && note.verdict === 'disputed' && !resolved_by,
  );

/** The reasons for a rejection are resolved with it, or the memo would go on disputing the edge. */
export function withdraw({ authorship, edge, decision }: DecisionView): void {
  const reasons = decision.accepted ? [] : reasonsAgainst(edge);
  const resolving = reasons.map(({ note }): Change => ({ do: 'resolve', note: note.authorship.id, resolved: true }));
  void write('withdrawing the decision', ...resolving, { do: 'delete', entry: authorship.id });
}
