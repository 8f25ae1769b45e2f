/** The controls for edges: under each in the Dossier, and after a drag from one card to another. */
import { Check, Undo2, X } from 'lucide-preact';
import { backend, type Change, type DecisionView, type EdgeKind, type Thread } from '../../backend';
import { Rivals, when } from '../../components/Byline';
import { arrowsAmong, Button, Keys } from '../../components/controls';
import { Dialog } from '../../components/Dialog';
import { VERBS } from '../../components/edges';
import { Picker, recordChoice } from '../../components/Picker';
import { Link, RecordLink } from '../../components/records';
import { describeAction } from '../../state/actions';
import { analysis, edges, kindOf, labelOf } from '../../state/analysis';
import { latinKey } from '../../state/keys';
import type { Selection } from '../../state/place';
import { isOpenProposal } from '../../state/proposals';
import { closeDialog, showDialog } from '../../state/registry';
import { write } from '../../state/review';
import { showTarget } from '../../state/targets';
import { blockText, counted } from '../../state/words';
import {
  canFlow,
  canReject,
  decide,
  decisions,
  direct,
  DIRECTIONS,
  flowId,
  nextOpenEdge,
  openEdges,
  reasonsAgainst,
  withdraw,
  type Flow,
} from './deciding';
import { askToReject, isAskingReason, ReasonForm } from './Reason';

/** The way into the lines that have no direction, and on to the next. */
export function NextOpenEdge() {
  const open = openEdges.value.length;
  if (open === 0 || backend.readOnly) return null;
  return (
    <Button class="next-open" title={describeAction('edge.next')} onClick={nextOpenEdge}>
      {counted(open, 'line')} to direct <Keys of="E" />
    </Button>
  );
}

export function EdgeButtons({ id }: { id: string }) {
  const [edge, decided] = [edges.value.get(id), decisions.value.get(id)];
  if (!edge || backend.readOnly || isOpenProposal(id)) return null;
  const holds = (flows: Flow[]) =>
    (['writes', 'reads'] as const).every((flow) => {
      const other = flowId(flow, edge);
      return flows.includes(flow) ? decisions.value.get(other)?.decision.accepted : !edges.value.has(other);
    });
  if (isAskingReason(id)) return <ReasonForm id={id} />;
  const confirm = () => write('the decision on the edge', decide(edge.kind, edge, true));
  return (
    <>
      <div class="row edge-buttons">
        {decided ? (
          <Button icon={Undo2} title="Go back to what the report gives" onClick={() => withdraw(decided)}>
            Withdraw
          </Button>
        ) : (
          <Button icon={Check} title="Confirm (C)" onClick={confirm}>
            Confirm <Keys of="C" />
          </Button>
        )}
        {canReject(edge) && (
          <Button icon={X} title="Reject (D)" onClick={() => askToReject(id, { movesOn: false })}>
            Reject <Keys of="D" />
          </Button>
        )}
      </div>
      {canFlow(edge) && (
        <div class="row edge-buttons">
          <div class="verdict-buttons" role="group" aria-label="Direction">
            {DIRECTIONS.map(({ title, key, flows }) => (
              <Button
                key={key}
                title={`${title} (${key})`}
                aria-pressed={holds(flows)}
                onClick={() => direct(edge, flows)}
              >
                {title} <Keys of={key} />
              </Button>
            ))}
          </div>
        </div>
      )}
      {decided && <Rivals authorship={decided.authorship} />}
    </>
  );
}

/** Why an edge was rejected or, if nobody has said, the way to say it. `isTold` if its notes are shown beside it. */
function Reasons({ edge, isTold }: { edge: string; isTold?: boolean }) {
  const reasons = reasonsAgainst(edge).filter(({ note }) => note.text.trim());
  if (reasons.length > 0)
    return isTold ? null : reasons.map((each) => <Said key={each.note.authorship.id} {...each} />);
  if (backend.readOnly) return null;
  if (isTold && isAskingReason(edge)) return <ReasonForm id={edge} />;
  const add = () => {
    showTarget({ kind: 'edge', id: edge });
    askToReject(edge, { movesOn: false });
  };
  return (
    <p class="muted small">
      No reason was given. <Link onFollow={add}>Add one</Link>
    </p>
  );
}

const Said = ({ note }: Thread) => (
  <p class="doubt verdict-disputed">
    <strong>{note.authorship.author}</strong>: {note.blocks.map(blockText).join(' ')}
  </p>
);

export function DecisionCard({ view, isTold }: { view: DecisionView; isTold?: boolean }) {
  const { kind, from, to, accepted } = view.decision;
  return (
    <article class="card decision" data-edge={view.edge}>
      <p>
        <RecordLink id={from} /> {accepted ? VERBS[kind][0] : <s>{VERBS[kind][0]}</s>} <RecordLink id={to} />
      </p>
      <div class="row">
        <span class={accepted ? 'tag analyst' : 'tag bad'}>{accepted ? 'affirmed' : 'rejected'}</span>
        <span class="byline">
          <strong>{view.by}</strong> {when(view.authorship.edited ?? view.authorship.time)}
        </span>
        {!view.applies && <span class="tag warning">a record is no longer there</span>}
        <span class="spacer" />
        {!backend.readOnly && (
          <Button icon={Undo2} class="quiet" onClick={() => withdraw(view)}>
            Withdraw
          </Button>
        )}
      </div>
      {!accepted && view.applies && <Reasons edge={view.edge} isTold={isTold} />}
      <Rivals authorship={view.authorship} />
    </article>
  );
}

/** A rejected edge is drawn nowhere, so it is listed with its line and with its two records. */
export function Rejected({ selection }: { selection: Selection }) {
  const concerns = ({ edge, decision: { from, to, accepted } }: DecisionView) =>
    !accepted &&
    (selection.kind === 'edge'
      ? selection.ids.includes(edge)
      : selection.kind === 'record' && [from, to].includes(selection.id));
  const rejected = [...decisions.value.values()].filter(concerns);
  if (rejected.length === 0) return null;
  return (
    <section class="notes" aria-label="Rejected edges">
      <h3 class="eyebrow">Rejected by analysts</h3>
      {rejected.map((view) => (
        <DecisionCard key={view.edge} view={view} isTold={selection.kind === 'edge'} />
      ))}
    </section>
  );
}

interface Option {
  key: string;
  verb: string;
  from: string;
  to: string;
  kinds: EdgeKind[];
}

/** What two records can be to each other, whichever of them the drag began at. */
function options(first: string, second: string): Option[] {
  const rank = (id: string) => ['RTE', 'OBJ'].findIndex((kind) => kindOf(id) === kind) + 1 || 3;
  const [from, to] = rank(first) <= rank(second) ? [first, second] : [second, first];
  const option = (key: string, verb: string, ...kinds: EdgeKind[]): Option => ({ key, verb, from, to, kinds });
  const reaches = [option('A', 'reaches', 'reaches')];
  const directed: Record<string, Option[]> = {
    'RTE OBJ': [
      option('W', 'writes', 'writes'),
      option('R', 'reads', 'reads'),
      option('B', 'writes and reads', 'writes', 'reads'),
    ],
    'RTE BAP': reaches,
    'OBJ BAP': reaches,
    'RTE CLM': [option('I', 'implements', 'implements')],
  };
  const parts = kindOf(from) === kindOf(to) ? [option('P', 'is part of', 'part-of')] : [];
  return [...(directed[`${kindOf(from)} ${kindOf(to)}`] ?? parts), option('L', 'is linked with', 'related')];
}

async function link({ from, to, kinds }: Option): Promise<void> {
  closeDialog();
  const written = await write('adding the edge', ...kinds.map((kind): Change => decide(kind, { from, to }, true)));
  if (written) showTarget({ kind: 'edge', id: `${kinds[0]}:${from}>${to}` });
}

export function Connect({ from, to }: { from: string; to: string }) {
  const offered = options(from, to);
  const onKeyDown = (event: KeyboardEvent) => {
    arrowsAmong('button')(event);
    const chosen = offered.find(({ key }) => key === latinKey(event).toUpperCase());
    if (!chosen || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void link(chosen);
  };
  return (
    <Dialog title="Add an edge" bare class="connect">
      <div class="choices" onKeyDown={onKeyDown}>
        {offered.map((option, index) => (
          <button key={option.key} type="button" autofocus={index === 0} onClick={() => link(option)}>
            <span>
              {labelOf(option.from)} <strong>{option.verb}</strong> {labelOf(option.to)}
            </span>
            <Keys of={option.key} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** For records that are not on one picture together. */
export function chooseOtherEnd(from: string): void {
  const { records = [], undeclared = [] } = analysis.peek() ?? {};
  const ids = [...records.filter((each) => !each.superseded_by.length).map(({ id }) => id), ...undeclared];
  const partner = kindOf(from) === 'RTE' ? 'OBJ' : 'RTE';
  const choices = ids
    .filter((id) => id !== from)
    .toSorted((a, b) => Number(kindOf(b) === partner) - Number(kindOf(a) === partner))
    .map((id) => recordChoice(id, (to) => showDialog(<Connect from={from} to={to} />)));
  showDialog(<Picker title={`Link “${labelOf(from)}” to`} filter="Filter records" choices={choices} />);
}
