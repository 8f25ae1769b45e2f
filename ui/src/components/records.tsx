/** The ways in which a record is named on screen. */
import type { ComponentChildren } from 'preact';
import type { Kind, DocumentId, Status } from '../backend';
import { kindOf, KINDS, labelOf, records } from '../state/analysis';
import { selectRecord, showPassage } from '../state/place';
import { classes } from '../state/words';
import { BasisTag } from './edges';
import { explaining } from './terms';

/** Each kind has the outline of its card in the graphs, so colour is never the only difference. */
const OUTLINES: Record<Kind, string> = {
  RTE: 'M5 3.5h4a3.5 3.5 0 0 1 0 7H5a3.5 3.5 0 0 1 0-7z',
  OBJ: 'M2 2.5h10v9H2zM4.5 2.5v9',
  BAP: 'M1.5 3h7.5l4 4-4 4H1.5z',
  CLM: 'M1.5 2.5h11v7H7l-3 3v-3H1.5z',
  CMP: 'M4 2.5h6L13 7l-3 4.5H4L1 7z',
  SEC: 'M2.5 2h9v10h-9zM4.8 5.5h4.4M4.8 8.5h4.4',
  ABS: 'M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2z',
};

export function KindIcon({ kind }: { kind: Kind }) {
  return (
    <svg class={`kind-icon kind-${kind}`} viewBox="0 0 14 14" role="img" aria-label={KINDS[kind]?.noun}>
      <path d={OUTLINES[kind]} />
    </svg>
  );
}

/** A link that is no address: it runs `onFollow`, and wraps with its sentence as a button would not. */
export function Link(props: {
  onFollow: () => void;
  class?: string;
  title?: string;
  record?: string;
  children: ComponentChildren;
}) {
  const follow = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    props.onFollow();
  };
  return (
    <a
      role="link"
      tabIndex={0}
      class={props.class}
      title={props.title}
      data-preview={props.record}
      onClick={follow}
      onKeyDown={(event) => event.key === 'Enter' && follow(event)}
    >
      {props.children}
    </a>
  );
}

/** A label that is a name from the code may break after its dots and underscores. */
export const breakable = (label: string) =>
  label.split(/(?<=[^\W_][._])(?=\w)/).flatMap((part, index) => (index > 0 ? [<wbr key={index} />, part] : [part]));

/** Selects a record, and previews it on hover. It shows the record's label unless given other text. */
export function RecordLink({
  id,
  children,
  onFollow,
}: {
  id: string;
  children?: ComponentChildren;
  onFollow?: () => void;
}) {
  return (
    <Link
      class={classes('record-link', !records.value.has(id) && 'undeclared')}
      record={id}
      onFollow={onFollow ?? (() => selectRecord(id))}
    >
      <KindIcon kind={kindOf(id)} />
      {children ?? breakable(labelOf(id))}
    </Link>
  );
}

/** Marks a record that an agent proposed and no analyst has confirmed. */
export function ProposedTag({ id }: { id: string }) {
  const by = records.value.get(id)?.proposed_by;
  return by ? <BasisTag basis="agent" by={by} /> : null;
}

/** Leads to a line of a member in the Report view. */
export function Provenance({ member, line }: { member: DocumentId; line: number }) {
  return (
    <Link class="provenance" title="Read this in the report" onFollow={() => showPassage(member, line)}>
      {member}:{line}
    </Link>
  );
}

/** Nearly every route has this status, since analyses read code and do not run it. The summary says so once. */
export const isUnrun = ({ label, value }: Status): boolean => label === 'operation' && value === 'uninspected';

/** Tab stops at it only if it is `focusable`, since a table has one in every row. */
export function StatusTag({ label, value, focusable }: Status & { focusable?: boolean }) {
  if (!value) return null;
  return (
    <span
      class={`tag status-${value.replaceAll(' ', '-')}`}
      tabIndex={focusable ? 0 : undefined}
      {...explaining(label, value)}
    >
      {label && <span class="tag-label">{label}</span>}
      {value}
    </span>
  );
}
