import './graph.css';
import type { GraphView } from '../../backend';
import { ZOOM_STEP } from '../../components/scene/viewport';
import { defineActions, inAnalysis, type Action } from '../../state/actions';
import { graphView, openIn, TITLES, toggleExpanded } from '../../state/graphs';
import { currentLens, lenses, lensId } from '../../state/lenses';
import { selectedId } from '../../state/place';
import { defineView } from '../../state/registry';
import { GraphPane, viewport } from './GraphPane';
import { togglePin } from './relations';

(Object.keys(TITLES) as GraphView[]).forEach((name, index) =>
  defineView({ name, title: TITLES[name], order: 10 * (index + 1), component: () => <GraphPane name={name} /> }),
);

const inGraph = () => inAnalysis() && graphView.value !== null;
const graphAction = (id: string, title: string, keys: string[], run: () => void): Action => ({
  id: `graph.${id}`,
  title,
  menu: 'View',
  submenu: 'Graph',
  keys,
  enabled: inGraph,
  run,
});

/** An action on the selected card of Relations. */
const cardAction = (id: string, title: string, key: string, run: (record: string) => void): Action => ({
  ...graphAction(id, title, [key], () => run(selectedId.value ?? '')),
  enabled: () => inGraph() && graphView.value === 'relations' && selectedId.value !== null,
});

function nextLens(): void {
  const lens = currentLens();
  lensId.value = lenses[lens ? lenses.indexOf(lens) + 1 : 0]?.id ?? null;
}

defineActions([
  graphAction('zoom-in', 'Zoom in', ['+', '='], () => viewport.zoom(ZOOM_STEP)),
  graphAction('zoom-out', 'Zoom out', ['-'], () => viewport.zoom(1 / ZOOM_STEP)),
  graphAction('fit', 'Fit the whole graph', ['0'], () => viewport.fit()),
  graphAction('lens', 'Next lens', ['L'], nextLens),
  graphAction('focus', 'Walk the graph with the arrow keys', ['G'], () =>
    viewport.pane?.querySelector<SVGElement>('[data-focus-first]')?.focus({ preventScroll: true }),
  ),
  cardAction('centre', 'Centre Relations on the selection', '.', (id) => openIn('relations', id)),
  {
    ...cardAction('expand', 'Show or hide the neighbours in Relations', 'X', (id) => toggleExpanded('relations', id)),
    writes: true,
  },
  { ...cardAction('pin', 'Pin or unpin in Relations', 'Shift+X', togglePin), writes: true },
]);
