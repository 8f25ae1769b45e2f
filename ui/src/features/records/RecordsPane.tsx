import { useComputed } from '@preact/signals';
import { ChevronDown, ChevronRight, PanelLeftClose, SearchX, TriangleAlert } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Kind } from '../../backend';
import { ActionButton, arrowsAmong, Filter } from '../../components/controls';
import { reasonOf } from '../../components/doubts';
import { Empty } from '../../components/feedback';
import { breakable, KindIcon } from '../../components/records';
import { Slot } from '../../components/Slot';
import { explaining } from '../../components/terms';
import { groupBy, inConflict, kindOf, KINDS, labelOf, records } from '../../state/analysis';
import { doubtsOn } from '../../state/doubts';
import { selectedId, selectRecord } from '../../state/place';
import { listedIds, recordFilter } from '../../state/records';
import { setting } from '../../state/settings';
import { classes } from '../../state/words';

/** A longer group asks for a filter. */
const MOST_SHOWN = 600;
const ABSENT = 'absent';

const folded = setting<string[]>('records.folded', []);

/** The start of each reason. The Dossier has the rest. */
function Reasons({ id }: { id: string }) {
  return (
    <>
      {doubtsOn(id)
        .filter(({ reasons }) => reasons.length > 0)
        .map((doubt) => (
          <span key={doubt.author} class={`record-reason verdict-${doubt.verdict}`}>
            {reasonOf(doubt)}
          </span>
        ))}
    </>
  );
}

function Row({ id, first }: { id: string; first: boolean }) {
  const selected = useComputed(() => selectedId.value === id).value;
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => void (selected && element.current?.scrollIntoView({ block: 'nearest' })), [selected]);
  const record = records.value.get(id);
  const superseded = Boolean(record?.superseded_by.length);
  return (
    <button
      ref={element}
      type="button"
      class={classes('record-row', (superseded || !record) && 'faded')}
      data-record={id}
      data-focus-first={first || undefined}
      title={id}
      aria-current={selected}
      tabIndex={selected || first ? 0 : -1}
      onClick={() => selectRecord(id)}
    >
      <KindIcon kind={kindOf(id)} />
      <span>
        {breakable(labelOf(id))}
        {superseded && <small>superseded</small>}
        {record?.origin === 'analyst' && <small>draft</small>}
        {record?.proposed_by && <small>proposed by {record.proposed_by}</small>}
        <Reasons id={id} />
      </span>
      {inConflict.value.has(id) && <TriangleAlert size={12} class="warning" aria-label="Named in a conflict" />}
      <Slot name="record.badges" props={{ id }} />
    </button>
  );
}

function Group({ name, title, ids }: { name: string; title: string; ids: string[] }) {
  const open = recordFilter.value !== '' || !folded.value.includes(name);
  const flip = () => (folded.value = open ? [...folded.value, name] : folded.value.filter((other) => other !== name));
  return (
    <section>
      <button
        type="button"
        class="record-group eyebrow"
        aria-expanded={open}
        onClick={flip}
        {...explaining(KINDS[name as Kind]?.noun ?? '')}
      >
        {open ? <ChevronDown size={12} aria-hidden /> : <ChevronRight size={12} aria-hidden />}
        {title}
        <span>{ids.length}</span>
      </button>
      {open && ids.slice(0, MOST_SHOWN).map((id) => <Row key={id} id={id} first={id === listedIds.value[0]} />)}
      {open && ids.length > MOST_SHOWN && (
        <p class="muted small">{ids.length - MOST_SHOWN} more. Filter to see them.</p>
      )}
    </section>
  );
}

export function RecordsPane() {
  const groups = groupBy(listedIds.value, (id) => (records.value.has(id) ? kindOf(id) : ABSENT));
  const title = (name: Kind | typeof ABSENT) => (name === ABSENT ? 'In absent members' : KINDS[name].plural);
  const enter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const first = document.querySelector<HTMLElement>('.record-row');
    first?.focus();
    first?.click();
  };
  return (
    <>
      <header class="pane-header">
        <Filter
          label="Filter records"
          value={recordFilter.value}
          onInput={(text) => (recordFilter.value = text)}
          onKeyDown={enter}
        />
        <ActionButton id="area.records" icon={PanelLeftClose} />
      </header>
      <Slot name="records.top" props={{}} />
      <nav
        class="pane-body record-list"
        aria-label="Records by kind"
        onKeyDown={arrowsAmong('.record-row', undefined, true)}
      >
        {[...groups].map(([name, ids]) => (
          <Group key={name} name={name} title={title(name)} ids={ids} />
        ))}
        {groups.size === 0 && (
          <Empty icon={SearchX} title="No records">
            <p>
              {recordFilter.value
                ? 'None has these words in its label, id or status.'
                : 'The loaded members declare none.'}
            </p>
          </Empty>
        )}
      </nav>
    </>
  );
}
