import { PanelTopClose } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ActionButton } from '../../components/controls';
import { Boundary } from '../../components/feedback';
import { KindIcon } from '../../components/records';
import { Slot } from '../../components/Slot';
import { kindOf, labelOf } from '../../state/analysis';
import { selection, type Selection } from '../../state/place';
import { lineSpan } from '../../state/words';
import { EdgeDossier } from './EdgeDossier';
import { followPane } from './firstScreen';
import { PassageDossier } from './PassageDossier';
import { RecordDossier } from './RecordDossier';
import { Summary } from './Summary';

function Title({ of }: { of: Selection | null }) {
  switch (of?.kind) {
    case 'record':
      return (
        <h2>
          <KindIcon kind={kindOf(of.id)} /> {labelOf(of.id)}
        </h2>
      );
    case 'edge':
      return <h2>Evidence for this line</h2>;
    case 'passage':
      return <h2>Passage in {of.member}</h2>;
    case 'lines':
      return <h2>{`${of.path}:${lineSpan(of.lines)}`}</h2>;
    default:
      return <h2>About this analysis</h2>;
  }
}

function Contents({ of }: { of: Selection }) {
  const top = <Slot name="dossier.top" props={{ selection: of }} />;
  return (
    <>
      {of.kind === 'record' && <RecordDossier id={of.id}>{top}</RecordDossier>}
      {of.kind === 'edge' && <EdgeDossier ids={of.ids} />}
      {of.kind === 'passage' && <PassageDossier member={of.member} line={of.line} />}
      {of.kind !== 'record' && top}
      <Slot name="dossier.bottom" props={{ selection: of }} />
    </>
  );
}

export function DossierPane() {
  const selected = selection.value;
  const key = JSON.stringify(selected);
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [key]);
  useLayoutEffect(() => (body.current ? followPane(body.current) : undefined), []);
  return (
    <>
      <header class="pane-header">
        <Title of={selected} />
        <ActionButton id="area.dossier" icon={PanelTopClose} />
      </header>
      <div ref={body} class="pane-body dossier" tabIndex={0} data-focus-first>
        <Boundary key={key}>{selected ? <Contents of={selected} /> : <Summary />}</Boundary>
      </div>
    </>
  );
}
