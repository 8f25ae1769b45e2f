/** Routes by stores: who writes and reads what, and on whose word. */
import { Grid3x3 } from 'lucide-preact';
import type { Basis, Matrix, MatrixAccess, SceneTarget } from '../../backend';
import { partsTag, verdictTag } from '../../components/doubts';
import { BasisTag, VERBS } from '../../components/edges';
import { Empty, Failed } from '../../components/feedback';
import { Slot } from '../../components/Slot';
import { breakable } from '../../components/records';
import { edges as allEdges, labelOf } from '../../state/analysis';
import { selectedId, selection, selectRecord } from '../../state/place';
import { useCall } from '../../state/query';
import { follow } from '../../state/graphs';
import { classes } from '../../state/words';

const LETTERS: Partial<Record<MatrixAccess['kind'], string>> = { writes: 'W', reads: 'R', related: '↔' };
/** Up to this many stores, there is room for headings that need no tilt of the head. */
const LEVEL_HEADINGS = 7;
const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Moves the focus to the next cell in the arrow's direction that holds a button. */
function walk(event: KeyboardEvent): void {
  const [step, cell] = [STEPS[event.key], (event.target as Element).closest<HTMLTableCellElement>('td, th')];
  const rows = cell?.closest('table')?.rows;
  if (!step || !cell || !rows || event.altKey) return;
  event.preventDefault();
  let [row, column] = [(cell.parentElement as HTMLTableRowElement).rowIndex, cell.cellIndex];
  for (;;) {
    [row, column] = [row + step[0], column + step[1]];
    const next = rows[row]?.cells[column];
    const button = next?.querySelector('button');
    if (!next || button) return button?.focus();
  }
}

/** The agents on whose word these accesses stand. */
function agentsOf(accesses: MatrixAccess[]): string {
  const proposed = accesses.filter(({ basis }) => basis === 'agent').flatMap(({ edges }) => edges);
  return [...new Set(proposed.flatMap((id) => allEdges.value.get(id)?.proposed_by ?? []))].join(', ');
}

function Mark({ kind, basis }: Pick<MatrixAccess, 'kind' | 'basis'>) {
  return <span class={`access ${kind} on-${basis}`}>{LETTERS[kind]}</span>;
}

function Cell({ route, store, accesses }: { route: string; store: string; accesses: MatrixAccess[] }) {
  const edges = accesses.flatMap((access) => access.edges);
  const chosen = selection.value?.kind === 'edge' && selection.value.ids.some((id) => edges.includes(id));
  const whose = (access: MatrixAccess) => (access.basis === 'agent' ? `agent: ${agentsOf([access])}` : access.basis);
  const does = accesses.map((access) => `${VERBS[access.kind][0]} (${whose(access)})`).join(' and ');
  const name = `${labelOf(route)} ${does} ${labelOf(store)}`;
  const targets = edges.map((id): SceneTarget => ({ to: 'edge', id }));
  const open = () => targets[0] && follow(targets[0], targets);
  return (
    <td class={classes(selectedId.value === store && 'lit', chosen && 'chosen')}>
      {edges.length > 0 && (
        <button type="button" tabIndex={-1} title={name} aria-label={name} onClick={open}>
          {accesses.map((access) => (
            <Mark key={access.kind} {...access} />
          ))}
        </button>
      )}
    </td>
  );
}

function Heading({ id, isFirst }: { id: string; isFirst?: boolean }) {
  const title = [labelOf(id), verdictTag(id)?.name, partsTag(id)?.name].filter(Boolean).join('\n');
  return (
    <button
      type="button"
      tabIndex={isFirst ? 0 : -1}
      data-focus-first={isFirst || undefined}
      title={title}
      onClick={() => selectRecord(id)}
    >
      <span class="access-label">{breakable(labelOf(id))}</span>
      <Slot name="record.badges" props={{ id }} />
    </button>
  );
}

function Legend({ routes }: Matrix) {
  const accesses = routes.flatMap(({ cells }) => cells.flat());
  const kinds = new Set(accesses.map(({ kind }) => kind));
  const bases = new Set<Basis>(accesses.map(({ basis }) => basis));
  return (
    <footer class="access-legend">
      {[...kinds].map((kind) => (
        <span key={kind}>
          <Mark kind={kind} basis="stated" /> {kind === 'related' ? 'direction not known' : kind}
        </span>
      ))}
      {[...bases].map((basis) => (
        <span key={basis}>
          <Mark kind="writes" basis={basis} /> <BasisTag basis={basis} by={agentsOf(accesses)} />
        </span>
      ))}
      <span class="muted">An empty cell is not evidence of no access.</span>
    </footer>
  );
}

export function MatrixView() {
  const { data, failure } = useCall('matrix', {});
  if (failure) return <Failed failure={failure} />;
  if (!data) return null;
  const { routes, stores } = data;
  if (routes.length === 0 || stores.length === 0)
    return (
      <Empty icon={Grid3x3} title="There is no route and store to set against each other yet">
        <p>The matrix fills as routes and kept objects are declared, drafted or found in the code.</p>
      </Empty>
    );
  return (
    <div class={classes('access-matrix', stores.length > LEVEL_HEADINGS && 'upright')}>
      <div class="pane-body">
        <table aria-label="Routes by stores" onKeyDown={walk}>
          <thead>
            <tr>
              <td class="corner">Route ↓ Store →</td>
              {stores.map(({ id, whole }) => (
                <th key={id} scope="col" class={classes(whole && 'part', selectedId.value === id && 'lit')}>
                  <Heading id={id} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {routes.map(({ id, cells }, row) => (
              <tr key={id} class={classes(selectedId.value === id && 'lit')}>
                <th scope="row">
                  <Heading id={id} isFirst={row === 0} />
                </th>
                {stores.map((store, column) => (
                  <Cell key={store.id} route={id} store={store.id} accesses={cells[column] ?? []} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Legend {...data} />
    </div>
  );
}
