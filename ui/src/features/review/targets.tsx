/** Naming what a note or a step is about, and going there. */
import type { Placed, Standing, Target } from '../../backend';
import { PathText } from '../../components/Quote';
import { Link, RecordLink } from '../../components/records';
import { edges, labelOf } from '../../state/analysis';
import { reveal } from '../../state/layout';
import { atRecord, go, type Place, type Selection } from '../../state/place';
import { isAttached, pairOf } from './state';

export function targetOf(selection: Selection): Target {
  return selection.kind === 'edge' ? { kind: 'edge', id: selection.ids[0] ?? '' } : selection;
}

export const endsOf = (edge: string) => edge.slice(edge.indexOf(':') + 1).split('>') as [string, string];

/** The selection and the source that show a target. */
export function placeOf(target: Target): Partial<Place> {
  switch (target.kind) {
    case 'record':
      return { selection: target, source: atRecord(target.id) };
    case 'edge': {
      // An edge that was given a direction has another id now.
      const drawn = [...edges.peek().keys()].filter((id) => pairOf(id) === pairOf(target.id));
      const ids = drawn.includes(target.id) || drawn.length === 0 ? [target.id] : drawn;
      const [from, to] = endsOf(target.id);
      return { selection: { kind: 'edge', ids }, source: atRecord(from) ?? atRecord(to) };
    }
    case 'passage':
      return { selection: target };
    case 'lines':
      return { selection: target, source: { path: target.path, lines: target.lines, anchor: null } };
  }
}

export function showTarget(target: Target): void {
  reveal('dossier');
  go(placeOf(target));
}

export function TargetLink({ target, excerpt }: { target: Target; excerpt?: string }) {
  if (target.kind === 'record') return <RecordLink id={target.id} onFollow={() => showTarget(target)} />;
  return (
    <Link onFollow={() => showTarget(target)}>
      {target.kind === 'edge' && (excerpt ?? endsOf(target.id).map(labelOf).join(' – '))}
      {target.kind === 'passage' && `Passage in ${target.member}, line ${target.line}`}
      {target.kind === 'lines' && <PathText {...target} />}
    </Link>
  );
}

const CAVEATS: Record<Standing, [string, string] | null> = {
  current: null,
  changed: ['record changed', 'The record has changed since this was written. A verdict on it no longer counts.'],
  gone: ['no longer there', 'What this was written on has changed or vanished. It is attached to nothing else.'],
  unchecked: ['not open', 'Its member or its repository is not open.'],
};

export function StandingTag({ of }: { of: Placed }) {
  const [word, meaning] = CAVEATS[of.standing] ?? [];
  return word ? (
    <span class="tag warning" title={meaning}>
      {word}
    </span>
  ) : null;
}

/** A link to the target or, if it is lost, its name as it was. A passage or lines come with their words. */
export function PlacedOn({ on }: { on: Placed }) {
  const { target, excerpt } = on;
  const lost = {
    record: target.kind === 'record' && `${excerpt} (${target.id})`,
    edge: excerpt,
    passage: target.kind === 'passage' && `A passage in ${target.member}`,
    lines: target.kind === 'lines' && <PathText {...target} />,
  }[target.kind];
  return (
    <div class="placed-on">
      <div class="row">
        {isAttached(on) ? <TargetLink target={target} excerpt={excerpt} /> : <span class="muted">{lost}</span>}
        <StandingTag of={on} />
      </div>
      {target.kind === 'passage' && <p class="cited muted">{excerpt}</p>}
      {target.kind === 'lines' && <pre class="cited muted">{excerpt}</pre>}
    </div>
  );
}
