import { Unlink } from 'lucide-preact';
import type { Ground } from '../../backend';
import { BasisTag, VERBS } from '../../components/edges';
import { Empty } from '../../components/feedback';
import { Provenance, RecordLink } from '../../components/records';
import { Slot } from '../../components/Slot';
import { edges } from '../../state/analysis';
import { review } from '../../state/review';
import { Chain } from './InCode';

/** A proposal is shown in the edge's slot, with its quote. */
const hasOwnCard = (ground: Ground) => ground.basis === 'agent' && 'entry' in ground;

export function EdgeDossier({ ids }: { ids: string[] }) {
  const found = ids.flatMap((id) => edges.value.get(id) ?? []);
  const isDecided = review.value.decisions.some(({ edge, decision }) => ids.includes(edge) && !decision.accepted);
  if (found.length === 0 && !isDecided) return <Empty icon={Unlink} title="This edge is no longer drawn" />;
  return (
    <>
      {found.map((edge) => (
        <section key={edge.id} class="edge-dossier" data-edge={edge.id}>
          <h3>
            <RecordLink id={edge.from} /> {VERBS[edge.kind][0]} <RecordLink id={edge.to} />
          </h3>
          <Slot name="edge" props={{ id: edge.id }} />
          {edge.grounds
            .filter((ground) => !hasOwnCard(ground))
            .map((ground, index) => (
              <article key={index} class="card">
                <header>
                  <BasisTag basis={ground.basis} />
                  <span class="muted">{ground.rule}</span>
                  {'member' in ground && !('entry' in ground) && (
                    <Provenance member={ground.member} line={ground.line} />
                  )}
                </header>
                {'chain' in ground ? <Chain edge={edge} chain={ground.chain} /> : <p class="cited">{ground.text}</p>}
              </article>
            ))}
        </section>
      ))}
    </>
  );
}
