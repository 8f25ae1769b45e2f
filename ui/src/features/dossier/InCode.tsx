/** What the code says of a record or an edge. */
import { computed } from '@preact/signals';
import type { Edge, Hop } from '../../backend';
import { Hops } from '../../components/Hops';
import { PathText } from '../../components/Quote';
import { Link, Provenance, RecordLink } from '../../components/records';
import { analysis, anchorsByPath, kindOf, records, subjectOf } from '../../state/analysis';
import { WAY_TO_MODEL } from '../../state/dossiers';
import { showFile } from '../../state/place';
import { counted } from '../../state/words';
import { Section } from './Section';

const bound = computed(() => new Map(analysis.value?.code?.bound.map((each) => [each.id, each])));

function CutShort({ id }: { id: string }) {
  if (!bound.value.get(id)?.cut_short) return null;
  const more = kindOf(id) === 'RTE' ? 'The walk through this route’s calls' : 'The search for this store’s uses';
  return <p class="callout warning">{more} was cut short at a limit, so the code may hold more.</p>;
}

/** The way from a route's function to an access, and the other accesses that the edge rests on. */
export function Chain({ edge, chain }: { edge: Edge; chain: Hop[] }) {
  const others = edge.sites?.slice(1) ?? [];
  return (
    <>
      <Hops hops={chain} chain />
      {others.length > 0 && (
        <details class="other-sites">
          <summary class="muted small">Also at {counted(others.length, 'other place')}</summary>
          {others.map(({ path, line }) => (
            <Link key={`${path}:${line}`} onFollow={() => showFile(path, [line, line])}>
              <PathText path={path} lines={[line, line]} />
            </Link>
          ))}
        </details>
      )}
      <CutShort id={edge.from} />
    </>
  );
}

export function InCode({ id }: { id: string }) {
  const own = bound.value.get(id);
  if (!own) return null;
  const isStore = kindOf(id) === 'OBJ';
  const isFound = records.value.get(id)?.origin === 'code';
  return (
    <>
      <CutShort id={id} />
      <Section title={WAY_TO_MODEL} items={own.to_model.length > 0 ? [own.to_model] : []} count={false}>
        {(hops) => <Hops hops={hops} chain />}
      </Section>
      {!isFound && (
        <Section title="In the code" items={own.places} closed>
          {(place) => <Hops hops={[place]} />}
        </Section>
      )}
      {isStore && own.to_model.length === 0 && (
        <p class="muted small">
          Loci found no path from this store to a model, which does not show that there is none.
        </p>
      )}
      {isFound && <Citations id={id} path={own.places[0]?.path ?? ''} />}
    </>
  );
}

/** The report's passages that cite the file of something that was found in the code, or a file that touches it. */
function Citations({ id, path }: { id: string; path: string }) {
  const sites = analysis.value?.edges.filter((edge) => edge.to === id).flatMap((edge) => edge.sites ?? []) ?? [];
  const paths = [...new Set([path, ...sites.map((site) => site.path)])];
  const reported = new Set(analysis.value?.members.filter(({ origin }) => origin === 'report').map(({ role }) => role));
  const citing = paths
    .flatMap((each) => anchorsByPath.value.get(each) ?? [])
    .filter(({ member, elsewhere }) => reported.has(member) && !elsewhere);
  const passages = new Map(citing.map((anchor) => [`${anchor.member}:${anchor.line} ${anchor.path}`, anchor]));
  return (
    <Section title="Passages that cite its files" items={[...passages.values()]}>
      {(anchor) => {
        const subject = subjectOf(anchor);
        return (
          <p class="citation">
            <span>{subject && <RecordLink id={subject} />}</span>
            <Provenance member={anchor.member} line={anchor.line} />
            <PathText path={anchor.path} lines={anchor.lines} />
          </p>
        );
      }}
    </Section>
  );
}
