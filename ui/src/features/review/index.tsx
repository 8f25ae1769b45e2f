import './review.css';
import { computed } from '@preact/signals';
import { backend, type Change, type Edge, type Verdict } from '../../backend';
import { VERDICTS } from '../../components/verdicts';
import { always, defineActions, inAnalysis, type Action } from '../../state/actions';
import { analysis, call, kindOf } from '../../state/analysis';
import { onConnect } from '../../state/graphs';
import { report } from '../../state/notices';
import { selectedId, selection, showView, type Selection } from '../../state/place';
import { defineView, droppedFiles, fill, showDialog } from '../../state/registry';
import { author, redo, redoable, review, undo, undoable } from '../../state/review';
import { chosenLines, targetOf } from '../../state/targets';
import { Attachments, chooseClaim, claimIds } from './claims';
import {
  canFlow,
  canReject,
  decide,
  decideAndMoveOn,
  directing,
  DIRECTIONS,
  nextOpenEdge,
  openEdges,
  selectedEdge,
} from './deciding';
import { chooseOtherEnd, Connect, EdgeButtons, NextOpenEdge, Rejected } from './edges';
import {
  DoubtsInReport,
  NotesInGutter,
  NoteOnLines,
  NotesInMargin,
  RecordDoubts,
  RecordIndicators,
} from './indicators';
import { noteOn, Notes } from './Notes';
import { askToReject, giveVerdict } from './Reason';
import { chooseBackup } from './Restore';
import { ReviewView } from './ReviewView';
import { backUp, exportReview, importFiles, importReview } from './sharing';
import { nextUnreviewed, Progress } from './verdicts';

defineView({ name: 'review', title: 'Review', order: 80, component: ReviewView });

fill('dossier.top', ({ selection: of }) => (of.kind === 'edge' ? <Rejected selection={of} /> : null));
fill('dossier.top', Notes);
fill('dossier.bottom', ({ selection: of }) => (of.kind === 'record' ? <Rejected selection={of} /> : null));
fill('dossier.bottom', ({ selection: of }) =>
  of.kind === 'record' && kindOf(of.id) === 'CLM' ? <Attachments id={of.id} /> : null,
);
fill('claim', Attachments);
fill('edge', EdgeButtons);
fill('map.notice', NextOpenEdge);
fill('record.badges', RecordIndicators);
fill('record.doubts', RecordDoubts);
fill('source.gutter', NotesInGutter);
fill('source.selection', NoteOnLines);
fill('report.block', NotesInMargin);
fill('report.block', DoubtsInReport);
fill('status', () =>
  review.value.tally.records > 0 ? (
    <button type="button" class="status-review" onClick={() => showView('review')}>
      <Progress />
    </button>
  ) : null,
);

droppedFiles.push({ named: /\.json$/i, take: importFiles });
onConnect.value = (from, to) => showDialog(<Connect from={from} to={to} />);
// Git may know the user by another name in each clone.
const clone = computed(() => JSON.stringify(analysis.value?.source));
if (!backend.readOnly) clone.subscribe(() => void call('author', {}).then((name) => (author.value = name), report));

/** Lines that were chosen in the source come first while the focus is there. */
function subject(): Selection | null {
  const inSource = document.activeElement?.closest('.pane-source');
  return (inSource && chosenLines()) || (selection.value ?? chosenLines());
}

function withSubject(run: (selected: Selection) => void): void {
  const selected = subject();
  if (selected) run(selected);
}

const reviewing = (action: Omit<Action, 'menu'>, applies: () => unknown = always): Action => ({
  menu: 'Review',
  writes: true,
  enabled: () => inAnalysis() && Boolean(applies()),
  ...action,
});

const verdictAction = (verdict: Verdict) =>
  reviewing(
    {
      id: `verdict.${verdict}`,
      title: `${VERDICTS[verdict].verb} the record and move on${verdict === 'confirmed' ? '' : '…'}`,
      keys: [VERDICTS[verdict].key],
      run: () => giveVerdict(selectedId.value ?? '', verdict, { movesOn: true }),
    },
    () => selectedId.value,
  );

const edgeAction = (title: string, key: string, fits: (edge: Edge) => boolean, changes: (edge: Edge) => Change[]) =>
  reviewing(
    {
      id: `edge.${key.toLowerCase()}`,
      submenu: 'Edges',
      title,
      keys: [key],
      run: () => selectedEdge.value && decideAndMoveOn(selectedEdge.value, changes(selectedEdge.value)),
    },
    () => selectedEdge.value && fits(selectedEdge.value),
  );

defineActions([
  reviewing({ id: 'undo', title: 'Undo', keys: ['Mod+Z'], run: undo }, () => undoable.value.length),
  reviewing({ id: 'redo', title: 'Redo', keys: ['Mod+Shift+Z', 'Mod+Y'], run: redo }, () => redoable.value.length),
  reviewing({ id: 'note.add', title: 'Write a note', keys: ['N'], run: () => withSubject(noteOn) }, subject),
  ...(Object.keys(VERDICTS) as Verdict[]).map(verdictAction),
  reviewing({ id: 'review.next', title: 'Next unreviewed record', keys: ['U'], run: nextUnreviewed }),
  reviewing(
    {
      id: 'claim.attach',
      title: 'Attach to a claim…',
      keys: ['A'],
      run: () => withSubject((of) => chooseClaim(targetOf(of))),
    },
    () => subject() && claimIds().length,
  ),
  reviewing(
    {
      id: 'edge.add',
      submenu: 'Edges',
      title: 'Link to another record…',
      run: () => chooseOtherEnd(selectedId.value ?? ''),
    },
    () => selectedId.value,
  ),
  reviewing({
    id: 'edge.next',
    submenu: 'Edges',
    title: 'Next line with no direction',
    keys: ['E'],
    run: nextOpenEdge,
  }),
  ...DIRECTIONS.map(({ key, flows }) =>
    edgeAction(`The route ${flows.join(' and ')} the object`, key, canFlow, (edge) => directing(edge, flows)),
  ),
  edgeAction('Confirm the edge', 'C', always, (edge) => [decide(edge.kind, edge, true)]),
  reviewing(
    {
      id: 'edge.d',
      submenu: 'Edges',
      title: 'Reject the edge…',
      keys: ['D'],
      run: () => {
        const edge = selectedEdge.value;
        if (edge) askToReject(edge.id, { movesOn: openEdges.value.includes(edge) });
      },
    },
    () => selectedEdge.value && canReject(selectedEdge.value),
  ),
  { id: 'review.import', title: 'Import reviews…', menu: 'File', writes: true, run: importReview },
  { id: 'review.export', title: 'Export the review…', menu: 'File', writes: true, run: exportReview },
  { id: 'backup', title: 'Back up everything…', menu: 'File', writes: true, enabled: always, run: backUp },
  { id: 'restore', title: 'Restore a backup…', menu: 'File', writes: true, enabled: always, run: chooseBackup },
]);
