import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Block, Dossier, Passage, Record as Declared, Status } from '../../backend';
import { Blocks } from '../../components/Blocks';
import { copy, Failed } from '../../components/feedback';
import { LedgerCard } from '../../components/ledger';
import { AnchorTag, PathText } from '../../components/Quote';
import { isUnrun, Link, Provenance, RecordLink, StatusTag } from '../../components/records';
import { CodeNames, Rich } from '../../components/Rich';
import { Slot } from '../../components/Slot';
import { Term } from '../../components/terms';
import { analysis, evidenceFor, kindOf, KINDS, records } from '../../state/analysis';
import { useRecordNames } from '../../state/codeIndex';
import { useDossier } from '../../state/dossiers';
import { showAnchor, showFile } from '../../state/place';
import { usePainted } from '../../state/query';
import { blockText, plain, titled } from '../../state/words';
import { Connections } from './Connections';
import { firstScreen } from './firstScreen';
import { InCode } from './InCode';
import { Section } from './Section';

/** A conflict of more characters would push the record itself out of the pane. */
const LONG = 400;

/** A status under one of these is the record's own, and needs no label. */
const PLAIN_LABELS = ['implementation', 'claim'];

export function RecordDossier({ id, children }: { id: string; children: ComponentChildren }) {
  const record = records.value.get(id);
  const { data, failure } = useDossier(id);
  const names = useRecordNames(id);
  const statuses = record?.statuses.filter((status) => !isUnrun(status));
  return (
    <>
      <div class="dossier-facts">
        <Link class="record-id" title="Copy the id" onFollow={() => copy(id, id)}>
          <code>{id}</code>
        </Link>
        {record?.origin === 'analyst' && <span class="tag analyst">analyst's draft</span>}
        {record?.origin === 'code' && <span class="tag from-code">found in code</span>}
        {kindOf(id) === 'BAP' && (
          <span class="muted small">
            <Term term="authority path" />
          </span>
        )}
        {statuses?.map(({ label, value }, index) => (
          <StatusTag key={index} label={PLAIN_LABELS.includes(label) ? '' : label} value={value} focusable />
        ))}
        {record && <Provenance member={record.member} line={record.line} />}
      </div>
      {children}
      {!record && (
        <p class="callout">
          No loaded member declares this {KINDS[kindOf(id)]?.noun.toLowerCase()}. What follows is what the loaded ones
          say about it.
        </p>
      )}
      {failure && <Failed failure={failure} />}
      <CodeNames.Provider value={names}>{data && <Body record={record} dossier={data} />}</CodeNames.Provider>
    </>
  );
}

function Body({ record, dossier }: { record?: Declared; dossier: Dossier }) {
  const { id, conflicts, annotations } = dossier;
  const body = dossier.body.filter((block) => !record?.statuses.some((status) => states(block, status)));
  const opening = firstScreen(body);
  const whole = usePainted();
  const beside = new Set(annotations.flatMap((remarks) => remarks.conflicts));
  return (
    <div class="dossier-body" data-dossier={id}>
      {dossier.superseded.map((passage) => (
        <Callout key={passage.line} passage={passage} />
      ))}
      {conflicts.map((conflict, index) => (
        <Conflict key={index} passage={conflict} folded={beside.has(index) || plain(conflict.text).length > LONG} />
      ))}
      <Blocks blocks={whole ? body : opening} record={id} />
      {whole && <Sections record={record} dossier={dossier} />}
    </div>
  );
}

/** Whether a block is nothing but this status, which the tags above have already given. */
function states(block: Block, { label, value }: Status): boolean {
  return blockText(block).trim().toLowerCase() === `${label} conclusion status: ${value}`.trim().toLowerCase();
}

function Sections({ record, dossier }: { record?: Declared; dossier: Dossier }) {
  const { id, conflicts, annotations } = dossier;
  const ledger = dossier.ledger.flatMap((index) => analysis.value?.ledger[index] ?? []);
  const bare = evidenceFor(id).filter((anchor) => anchor.bare);
  const links = [...new Map(bare.map((link) => [link.url ?? `${link.path}:${link.ranges}`, link])).values()];
  return (
    <>
      <Section title="Links to code" items={links}>
        {(link) => (
          <p class="file-level">
            <Link onFollow={() => showAnchor(link.index)}>
              <PathText path={link.path} lines={link.lines ?? link.ranges[0]} />
            </Link>
            <span class="row">
              <Slot name="quote" props={{ anchor: link.index }} />
              <AnchorTag anchor={link} />
            </span>
          </p>
        )}
      </Section>
      <Section title="Files named without a quote" items={record?.paths ?? []}>
        {(path) => (
          <p class="file-level">
            <Link onFollow={() => showFile(path)}>
              <PathText path={path} />
            </Link>
            <span class="tag">file-level</span>
          </p>
        )}
      </Section>
      <Section title="Parts" items={dossier.parts}>
        {(part) => <RecordLink id={part} />}
      </Section>
      <Connections id={id} />
      <InCode id={id} />
      <Section title="Annotations" items={annotations}>
        {({ member, line, blocks, conflicts: own }) => (
          <article class="card">
            <header>
              <strong>From the {member} report</strong>
              <Provenance member={member} line={line} />
            </header>
            {own.map((index) => conflicts[index] && <Conflict key={index} passage={conflicts[index]} />)}
            <Blocks blocks={blocks} record={id} />
          </article>
        )}
      </Section>
      <Section title="Superseded twins" items={dossier.twins}>
        {(twin) => (
          <article class="card">
            <header>
              <RecordLink id={twin.id} />
            </header>
            <Callout passage={twin.reason} />
            <Blocks blocks={twin.body} record={twin.id} />
          </article>
        )}
      </Section>
      <Section title="Limitations" items={dossier.limitations}>
        {({ passage, prevents }) => (
          <Cited passage={passage}>
            {prevents && (
              <p class="muted">
                Prevents: <Rich text={prevents} />
              </p>
            )}
          </Cited>
        )}
      </Section>
      <Section title="Ledger rows" items={ledger} closed>
        {(row) => <LedgerCard row={row} />}
      </Section>
      <Section title="Profile findings" items={dossier.findings} closed>
        {({ axis, scope, member, finding }) => (
          <article class="card">
            <header>
              <strong title={scope}>
                {titled(axis)}: {finding.value}
              </strong>
              <StatusTag label="basis" value={finding.basis} focusable />
              <Provenance member={member} line={finding.line} />
            </header>
            <p>{finding.note}</p>
            {finding.records.length > 1 && (
              <p class="muted small">This finding cites {finding.records.length} records together.</p>
            )}
          </article>
        )}
      </Section>
      <Section title="Mentioned in" items={dossier.backlinks} closed={record !== undefined}>
        {({ from, heading, passage }) => (
          <>
            <p class="small muted">{from ? <RecordLink id={from} /> : heading}</p>
            <Cited passage={passage} />
          </>
        )}
      </Section>
    </>
  );
}

function Cited({ passage, children }: { passage: Passage; children?: ComponentChildren }) {
  return (
    <div class="cited">
      <p>
        <Rich text={passage.text} /> <Provenance {...passage} />
      </p>
      {children}
    </div>
  );
}

function Callout({ passage }: { passage: Passage }) {
  return (
    <p class="callout">
      <Rich text={passage.text} ids /> <Provenance {...passage} />
    </p>
  );
}

/** One that concerns an annotation is shown in full beside it, and folded at the top. */
function Conflict({ passage, folded }: { passage: Passage; folded?: boolean }) {
  return (
    <details class="callout warning conflict" open={!folded}>
      <summary>
        <TriangleAlert size={13} aria-hidden /> Named in an unresolved conflict
      </summary>
      <Rich text={passage.text} /> <Provenance {...passage} />
    </details>
  );
}
