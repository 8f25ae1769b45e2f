import type { Kind } from '../../backend';
import { analysis, groupBy, kindOf, KINDS, labelOf, records } from '../../state/analysis';

interface Props {
  label: string;
  /** What the empty choice is called, if there is one. */
  none?: string;
  kind?: Kind;
  except?: string | null;
  value: string | null;
  onChange: (id: string | null) => void;
}

/** A choice among the records, by kind. */
export function RecordSelect({ label, none, kind, except, value, onChange }: Props) {
  const ids = new Set([...records.value.keys(), ...(analysis.value?.undeclared ?? []), ...(value ? [value] : [])]);
  const groups = groupBy(
    [...ids].filter((id) => id !== except),
    kindOf,
  );
  const kinds = (kind ? [kind] : (Object.keys(KINDS) as Kind[])).filter((each) => groups.has(each));
  return (
    <select
      class="graph-select record-select"
      aria-label={label}
      title={label}
      value={value ?? ''}
      onChange={(event) => onChange(event.currentTarget.value || null)}
    >
      {none && <option value="">{value ? 'No paths: show the neighbours' : none}</option>}
      {kinds.map((each) => (
        <optgroup key={each} label={KINDS[each].plural}>
          {groups.get(each)?.map((id) => (
            <option key={id} value={id}>
              {labelOf(id)}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
