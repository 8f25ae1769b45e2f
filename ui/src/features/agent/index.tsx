import './agent.css';
import { effect } from '@preact/signals';
import { Bot } from 'lucide-preact';
import { defineActions, describeAction, inAnalysis, type Action } from '../../state/actions';
import { notify } from '../../state/notices';
import { openProposals } from '../../state/proposals';
import { fill } from '../../state/registry';
import { isReviewLoaded, review } from '../../state/review';
import { counted } from '../../state/words';
import { Batches } from './Batches';
import { connectAnAgent } from './Connect';
import { ProposalCard } from './ProposalCard';
import { nextProposal, selectedProposal, settleAndMoveOn } from './settling';

fill('edge', ProposalCard);
fill('dossier.top', ({ selection }) => (selection.kind === 'record' ? <ProposalCard id={selection.id} /> : null));
fill('review.proposals', Batches);
fill('status', () =>
  openProposals.value.length > 0 ? (
    <button type="button" class="status-proposals" title={describeAction('proposal.next')} onClick={nextProposal}>
      <Bot size={14} aria-hidden />
      {counted(openProposals.value.length, 'proposal')}
    </button>
  ) : null,
);

/** The batches that the window has shown. Those that were there when the analysis opened are no news. */
let seen: Set<string> | null = null;
effect(() => {
  const { batches } = review.value.proposals;
  const fresh = batches.filter(({ id, open }) => seen && !seen.has(id) && open > 0);
  seen = isReviewLoaded() ? new Set(batches.map(({ id }) => id)) : null;
  for (const { by, size } of fresh)
    notify(`${by} sent ${counted(size, 'proposal')}.`, { title: 'Go through them', run: nextProposal });
});

const answering = (verb: string, key: string, accepted: boolean): Action => ({
  id: `proposal.${verb.toLowerCase()}`,
  title: `${verb} the proposal and move on`,
  menu: 'Review',
  submenu: 'Proposals from agents',
  keys: [key],
  writes: true,
  enabled: () => inAnalysis() && selectedProposal.value !== undefined,
  run: () => selectedProposal.value && settleAndMoveOn(selectedProposal.value, accepted),
});

defineActions([
  {
    id: 'proposal.next',
    title: 'Next proposal from an agent',
    menu: 'Review',
    submenu: 'Proposals from agents',
    keys: ['K'],
    run: nextProposal,
  },
  answering('Confirm', 'C', true),
  answering('Reject', 'D', false),
  { id: 'agent.connect', title: 'Connect an agent…', menu: 'File', writes: true, run: connectAnAgent },
]);
