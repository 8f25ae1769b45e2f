/** Giving verdicts, and showing them. */
import { computed } from '@preact/signals';
import { CircleCheck, CircleQuestionMark, CircleX, type LucideIcon } from 'lucide-preact';
import type { Tone, Verdict } from '../../backend';
import { records } from '../../state/analysis';
import { notify } from '../../state/notices';
import { selectedId, selectRecord } from '../../state/place';
import { listedIds, recordFilter } from '../../state/records';
import { author, review, write } from './state';

export const VERDICTS: Record<Verdict, { icon: LucideIcon; verb: string; key: string; tone: Tone; sign: string }> = {
  confirmed: { icon: CircleCheck, verb: 'Confirm', key: 'C', tone: 'good', sign: '✓' },
  disputed: { icon: CircleX, verb: 'Dispute', key: 'D', tone: 'absence', sign: '✗' },
  question: { icon: CircleQuestionMark, verb: 'Question', key: 'Q', tone: 'object', sign: '?' },
};

export const judgements = computed(() => new Map(review.value.verdicts.map((each) => [each.record, each])));

export const ownVerdict = (id: string): Verdict | undefined =>
  judgements.value.get(id)?.by.find(([name]) => name === author.value)?.[1];

/** Verdicts that are on their way to the database. The keys can be pressed faster than that. */
const pending = new Set<string>();

export async function judge(record: string, verdict: Verdict | null): Promise<boolean> {
  pending.add(record);
  const written = await write('the verdict', { do: 'judge', record, verdict });
  pending.delete(record);
  return written !== undefined;
}

/** Goes down the records list to one that nobody has judged or, failing that, one that only others have. */
export function nextUnreviewed(): void {
  const ids = listedIds.peek();
  const at = ids.indexOf(selectedId.peek() ?? '');
  const stands = (id: string) => records.peek().get(id)?.superseded_by.length === 0 && !pending.has(id);
  const ahead = [...ids.slice(at + 1), ...ids.slice(0, at + 1)].filter(stands);
  const next = ahead.find((id) => !judgements.peek().has(id)) ?? ahead.find((id) => !ownVerdict(id));
  if (next) selectRecord(next);
  else notify(recordFilter.peek() ? 'Every record that passes the filter is reviewed.' : 'Every record is reviewed.');
}

export async function judgeAndMoveOn(record: string, verdict: Verdict): Promise<void> {
  const judged = judge(record, verdict);
  nextUnreviewed();
  if (!(await judged)) selectRecord(record);
}

export function VerdictTag({ verdict, by }: { verdict: Verdict; by?: string }) {
  const Icon = VERDICTS[verdict].icon;
  return (
    <span class={`tag verdict-${verdict}`}>
      <Icon size={11} aria-hidden />
      {by ? `${verdict}: ${by}` : verdict}
    </span>
  );
}

export function Progress() {
  const { tally } = review.value;
  const names = Object.keys(VERDICTS) as Verdict[];
  const reviewed = tally.confirmed + tally.disputed + tally.question;
  return (
    <span class="review-progress" title={names.map((name) => `${tally[name]} ${name}`).join(', ')}>
      <span class="review-meter" aria-hidden>
        {names.map((name) => (
          <span
            key={name}
            class={`verdict-${name}`}
            style={{ width: `${(100 * tally[name]) / (tally.records || 1)}%` }}
          />
        ))}
      </span>
      {reviewed} of {tally.records} reviewed
    </span>
  );
}
