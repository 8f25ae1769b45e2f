import { backend, type Kind, type DocumentId } from '../../backend';
import { Button } from '../../components/controls';
import { isUnrun, KindIcon, Link } from '../../components/records';
import { Explained, Term } from '../../components/terms';
import { Slot } from '../../components/Slot';
import { runAction } from '../../state/actions';
import { analysis, groupBy, isVouched, KINDS } from '../../state/analysis';
import { LIMITING_SECTIONS } from '../../state/documents';
import { showPassage, showView } from '../../state/place';
import { meaningOf } from '../../state/terms';
import { counted } from '../../state/words';

const DECLARING: DocumentId[] = ['runtime', 'memory', 'epistemic'];
const UNVOUCHED = [
  ['code', 'found in code'],
  ['agent', 'proposed by an agent'],
] as const;

/** What the Dossier shows while nothing is selected. */
export function Summary() {
  if (!analysis.value) return null;
  const { description, records, members, conflicts } = analysis.value;
  const has = (role: DocumentId) => members.some((member) => member.role === role);
  const kinds = groupBy(records.filter(isVouched), (record) => record.kind);
  const origins = groupBy(records, (record) => record.origin);
  const absent = DECLARING.some(has) ? [...DECLARING, 'memory-profile' as const].filter((role) => !has(role)) : [];
  const limits = LIMITING_SECTIONS.filter(({ member }) => has(member));
  const routes = kinds.get('RTE') ?? [];
  const unrun = routes.filter(({ statuses }) => statuses.some(isUnrun)).length;
  return (
    <div class="summary">
      <Slot name="summary.top" props={{}} />
      {description && (
        <p class="lead">
          <Explained text={description} />
        </p>
      )}
      <p class="row">
        {(Object.keys(KINDS) as Kind[]).map(
          (kind) =>
            kinds.has(kind) && (
              <span key={kind} class="summary-count">
                <KindIcon kind={kind} />{' '}
                <Term term={KINDS[kind].noun}>
                  {counted(kinds.get(kind)?.length ?? 0, KINDS[kind].noun.toLowerCase())}
                </Term>
              </span>
            ),
        )}
      </p>
      {UNVOUCHED.map(
        ([origin, how]) =>
          origins.has(origin) && (
            <p key={origin} class="summary-unvouched">
              {counted(origins.get(origin)?.length ?? 0, 'record')} {how}, which no analyst has accepted yet.
            </p>
          ),
      )}
      {unrun > 0 && (
        <p class="summary-unrun">
          {unrun === routes.length
            ? 'No route was'
            : `Of ${routes.length} routes, ${unrun} ${unrun === 1 ? 'was' : 'were'} not`}{' '}
          inspected while running. {meaningOf('wired')}
        </p>
      )}
      {limits.length > 0 && (
        <section>
          <h3 class="eyebrow">What it does not establish</h3>
          <p class="row">
            {limits.map(({ title, ...at }) => (
              <Link key={title} onFollow={() => showView('report', at)}>
                {title}
              </Link>
            ))}
            {conflicts.map(({ passage }) => (
              <Link key={passage.line} onFollow={() => showPassage(passage.member, passage.line)}>
                Unresolved conflict
              </Link>
            ))}
          </p>
        </section>
      )}
      {absent.length > 0 && (
        <section>
          <h3 class="eyebrow">Part of a set</h3>
          <p class="muted">Not loaded: {absent.join(', ')}. Adding members keeps your notes.</p>
          {!backend.readOnly && (
            <p class="row">
              <Button onClick={() => runAction('members.add')}>Add files…</Button>
              <Button onClick={() => runAction('members.paste')}>Paste a member…</Button>
            </p>
          )}
        </section>
      )}
      <p class="muted">Select a card or a record to read it here, beside the code that it cites.</p>
    </div>
  );
}
