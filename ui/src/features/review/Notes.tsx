/** The verdict buttons and the notes at the top of the Dossier. */
import { MessageSquarePlus, Paperclip, Spline } from 'lucide-preact';
import { backend, type Placed, type Target, type Verdict } from '../../backend';
import { ActionButton, Button, IconButton } from '../../components/controls';
import { DoubtLines } from '../../components/doubts';
import { Link } from '../../components/records';
import { VERDICTS, VerdictTag } from '../../components/verdicts';
import { describeAction } from '../../state/actions';
import { doubtsOn, doubtsWithin } from '../../state/doubts';
import { reveal } from '../../state/layout';
import { go, selection, type Selection } from '../../state/place';
import { isOpenProposal } from '../../state/proposals';
import { author, isBare, judgements, keyOf, threadsOn } from '../../state/review';
import { targetOf } from '../../state/targets';
import { unsent } from '../../state/unsent';
import { counted } from '../../state/words';
import { compose, Composer } from './Composer';
import { giveVerdict, isAskingReason, ReasonForm } from './Reason';
import { ThreadCard } from './ThreadCard';
import { judge, ownVerdict } from './verdicts';

function draftOn(target: Target) {
  const where = target.kind === 'lines' ? target.lines : target.kind === 'passage' ? target.line : '';
  return unsent(`note:new ${keyOf(target)} ${where}`);
}

export function noteOn(selected: Selection): void {
  reveal('dossier');
  if (selected !== selection.peek()) go({ selection: selected });
  compose(draftOn(targetOf(selected)), { on: targetOf(selected) });
}

function VerdictButtons({ id }: { id: string }) {
  const own = ownVerdict(id);
  // It has buttons of its own, which these would seem to repeat.
  if (isOpenProposal(id)) return null;
  return (
    <div class="verdict-buttons" role="group" aria-label="Your verdict">
      {(Object.keys(VERDICTS) as Verdict[]).map((verdict) => (
        <Button
          key={verdict}
          icon={VERDICTS[verdict].icon}
          class={`verdict-${verdict}`}
          aria-pressed={own === verdict}
          title={own === verdict ? 'Take your verdict back' : describeAction(`verdict.${verdict}`)}
          onClick={() => (own === verdict ? judge(id, null) : giveVerdict(id, verdict, { movesOn: false }))}
        >
          {VERDICTS[verdict].verb}
        </Button>
      ))}
    </div>
  );
}

/** The form for a reason or, for a dispute or a question that was given without one, the way to it. */
function OwnReason({ id }: { id: string }) {
  const own = doubtsOn(id).find((doubt) => doubt.author === author.value);
  if (isAskingReason(id) || !own || own.reasons.length > 0) return <ReasonForm id={id} />;
  return (
    <p class={`doubt verdict-${own.verdict}`}>
      You gave no reason. <Link onFollow={() => giveVerdict(id, own.verdict, { movesOn: false })}>Add one</Link>
    </p>
  );
}

export function Notes({ selection: selected }: { selection: Selection }) {
  const target = targetOf(selected);
  const targets = selected.kind === 'edge' ? selected.ids.map((id): Target => ({ kind: 'edge', id })) : [target];
  // A record's bare verdicts show as its buttons and tags, unless they no longer count.
  const threads = [...new Set(targets.flatMap((each) => threadsOn(each)))].filter(
    (thread) => target.kind !== 'record' || !isBare(thread) || thread.on.standing !== 'current',
  );
  const resolved = threads.filter((thread) => thread.resolved_by);
  const judged = target.kind === 'record' ? (judgements.value.get(target.id)?.by ?? []) : [];
  const doubts = target.kind === 'record' ? doubtsOn(target.id) : [];
  const hidden = target.kind === 'record' ? doubtsWithin(target.id) : [];
  // A verdict with a reason shows on its note.
  const isExplained = (name: string) => doubts.some((doubt) => doubt.author === name && doubt.reasons.length > 0);
  const others = judged.filter(([name]) => name !== author.value && !isExplained(name));
  if (backend.readOnly && threads.length + others.length + hidden.length === 0) return null;
  // Notes go with an edge's two records, so one may be on another edge between them.
  const isAway = ({ target: own }: Placed) =>
    own.kind === 'lines' || (own.kind === 'edge' && selected.kind === 'edge' && !selected.ids.includes(own.id));
  const card = (thread: (typeof threads)[number]) => (
    <ThreadCard key={thread.note.authorship.id} thread={thread} away={isAway(thread.on)} />
  );
  return (
    <section class="notes" aria-label="Notes">
      {!backend.readOnly && (
        <div class="row notes-bar">
          {target.kind === 'record' && <VerdictButtons id={target.id} />}
          {target.kind === 'record' ? (
            <IconButton icon={MessageSquarePlus} label={describeAction('note.add')} onClick={() => noteOn(selected)} />
          ) : (
            <Button icon={MessageSquarePlus} title={describeAction('note.add')} onClick={() => noteOn(selected)}>
              Note
            </Button>
          )}
          {target.kind === 'record' && <ActionButton id="edge.add" icon={Spline} />}
          {target.kind !== 'edge' && <ActionButton id="claim.attach" icon={Paperclip} />}
        </div>
      )}
      {target.kind === 'record' && !backend.readOnly && <OwnReason id={target.id} />}
      {others.length > 0 && (
        <div class="row">
          {others.map(([name, verdict]) => (
            <VerdictTag key={name} verdict={verdict} by={name} />
          ))}
        </div>
      )}
      <Composer
        draft={draftOn(target)}
        noun="note"
        change={({ text, verdict, tags }) => ({ do: 'add-note', target, text, verdict, tags: [tags] })}
      />
      {threads.filter((thread) => !thread.resolved_by).map(card)}
      {target.kind === 'record' && <DoubtLines doubts={hidden} of={target.id} />}
      {resolved.length > 0 && (
        <details class="resolved-notes">
          <summary>{counted(resolved.length, 'resolved note')}</summary>
          {resolved.map(card)}
        </details>
      )}
    </section>
  );
}
