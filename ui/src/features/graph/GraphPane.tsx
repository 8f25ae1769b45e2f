/** A graph view: its bar, the picture of the open analysis, and its legend and tray. */
import { Info, Network, Shuffle } from 'lucide-preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { backend, type Detail, type GraphView, type Scene, type SceneNode, type SceneTarget } from '../../backend';
import { Button } from '../../components/controls';
import { doubtTone } from '../../components/doubts';
import { Empty, Failed } from '../../components/feedback';
import type { Dressing } from '../../components/scene/Card';
import { usePane, useScene } from '../../components/scene/FittedScene';
import { Legend } from '../../components/scene/Legend';
import { sameTarget } from '../../components/scene/light';
import { SceneCanvas } from '../../components/scene/SceneCanvas';
import { OPENING_SCALE, Viewport } from '../../components/scene/viewport';
import { Zoom } from '../../components/scene/Zoom';
import { Slot } from '../../components/Slot';
import { analysis, analysisId, kindOf, labelOf } from '../../state/analysis';
import { isIndexComing } from '../../state/codeIndex';
import { change, follow, openIn, paneSize, remember, requestOf, selectedTarget, stateOf } from '../../state/graphs';
import { showWayToModel } from '../../state/graphs';
import { isOpen } from '../../state/layout';
import { currentLens, lenses, lensId } from '../../state/lenses';
import { go, selection } from '../../state/place';
import { useNextFrame } from '../../state/query';
import { finishLink, LinkHandle, linkingFrom, PendingLink } from './connect';
import { lensLegend, tagsOf, toneOf } from './lenses';
import { Reach } from './Reach';
import { RecordSelect } from './RecordSelect';
import { moveNode, RelationsBar, RelationTools } from './relations';
import { Tray } from './Tray';

/** The pane shows one view at a time, and the View menu zooms it. */
export const viewport = new Viewport();

/** The usual height of the bar, subtitle and legend. Were they measured, the scene would depend on itself. */
const SURROUNDS = 120;

/** Past this width the Map is drawn larger, up to its opening scale, and not only wider. */
const WIDEST_MAP = 1150;

function roomIn([width, height]: [number, number], name: GraphView): [number, number] {
  const scale = name === 'map' ? Math.min(Math.max(width / WIDEST_MAP, 1), OPENING_SCALE) : 1;
  return [Math.floor(width / scale), Math.floor(Math.max(0, height - SURROUNDS) / scale)];
}

const DETAILS: Record<Detail, string> = { titles: 'Titles', brief: 'Brief', full: 'Full' };

export function GraphPane({ name }: { name: GraphView }) {
  const [box, pane] = usePane();
  useLayoutEffect(() => void (paneSize.value = pane && roomIn(pane, name)), [pane, name]);
  const request = requestOf(name);
  const lacksSubject = (name === 'route' || name === 'relations') && !request.record;
  const {
    data: scene,
    failure,
    rearrange,
  } = useScene({ ...request, pane: pane && !lacksSubject ? request.pane : null });
  useLayoutEffect(() => {
    remember(name);
    finishLink();
  }, [name, request.record]);

  // Several cells of Authority lead to one record, and each lights something else.
  const [clickedId, setClickedId] = useState<string>();
  const clicked = scene?.nodes.find(
    (node) => node.id === clickedId && name === 'authority' && sameTarget(node.target, selectedTarget.value),
  );
  const onTarget = (target: SceneTarget, node: SceneNode | undefined, all: SceneTarget[]) => {
    if (linkingFrom.peek()) return finishLink(target.to === 'record' ? target.id : null);
    setClickedId(node?.id);
    if (target.to === 'record' && node?.id.startsWith('prompt:')) showWayToModel(target.id);
    else follow(target, all);
  };
  // The evidence comes first. Lighting its paths would hold that frame up.
  const selected = useNextFrame(selectedTarget.value);
  viewport.growing = name === 'map' && isCodeComing();
  const dressing = useMemo(() => dressingOf(name), [name]);

  return (
    <div class="graph-pane" data-view={name} ref={box}>
      <div class="view-bar graph-bar">
        {name === 'map' && !backend.readOnly && <DetailSelect used={scene?.detail} />}
        {name === 'route' && request.record && (
          <RecordSelect label="Route" kind="RTE" value={request.record} onChange={(id) => id && openIn('route', id)} />
        )}
        {name === 'relations' && request.record && <RelationsBar />}
        <LensSelect />
        <span class="spacer" />
        {scene?.held && (
          <Button
            icon={Shuffle}
            primary
            class="rearrange"
            title="Lay the picture out anew, with all that the code gave"
            onClick={rearrange}
          >
            {name === 'map' ? 'Rearrange' : 'Add the code'}
          </Button>
        )}
        <Zoom viewport={viewport} />
      </div>
      {scene && <Remarks scene={scene} clicked={clicked} />}
      <div class="scene-box">
        {failure && <Failed failure={failure} />}
        {lacksSubject && <Nothing text={`This analysis declares no ${name === 'route' ? 'route' : 'record'} yet.`} />}
        {scene?.nodes.length === 0 && <Nothing text={scene.notice ?? ''} />}
        {scene && scene.nodes.length > 0 && (
          <SceneCanvas
            key={analysisId.value}
            {...{ scene, viewport, dressing, onTarget }}
            selected={selected}
            selectedNode={clicked?.id}
            onOpen={({ record }) =>
              record && openIn(kindOf(record) === 'RTE' && name !== 'relations' ? 'route' : 'relations', record)
            }
            onClear={() => (linkingFrom.peek() ? finishLink() : selection.peek() && go({ selection: null }))}
            onMove={name === 'relations' && !backend.readOnly ? moveNode : undefined}
          >
            <PendingLink />
          </SceneCanvas>
        )}
        <Linking />
      </div>
      <footer class="graph-footer">
        <div>
          {scene && <Legend scene={scene} cards={lensLegend(scene)} />}
          <p class="graph-lens-note">{currentLens()?.note}</p>
        </div>
        {scene && <Tray groups={scene.tray} />}
      </footer>
    </div>
  );
}

function dressingOf(name: GraphView): Dressing {
  return {
    tone: toneOf,
    tags: tagsOf,
    wordsOf: ({ record, target }) => (name === 'route' && !record && target?.to === 'record' ? target.id : undefined),
    chipTone: doubtTone,
    tools: (node, tabbable) => (
      <>
        {name === 'relations' && <RelationTools node={node} tabbable={tabbable} />}
        {!backend.readOnly && <LinkHandle node={node} tabbable={tabbable} viewport={viewport} />}
      </>
    ),
  };
}

const isCodeComing = () => isIndexComing.value && !analysis.value?.code && !backend.readOnly;

function Nothing({ text }: { text: string }) {
  if (isCodeComing()) return <Empty icon={Network} title="Reading the code…" />;
  return (
    <Empty icon={Network} title="Nothing to draw">
      <p>{text}</p>
    </Empty>
  );
}

/** The lines above the picture. */
function Remarks({ scene, clicked }: { scene: Scene; clicked?: SceneNode }) {
  if (scene.nodes.length === 0) return null;
  const isInSummary = scene.subtitle === analysis.value?.description && isOpen('dossier');
  return (
    <>
      {scene.subtitle && !isInSummary && <p class="graph-subtitle">{scene.subtitle}</p>}
      {scene.notice && (
        <p class="graph-notice" role="note">
          <Info size={14} aria-hidden /> {scene.notice}
          {scene.view === 'map' && <Slot name="map.notice" props={{}} />}
        </p>
      )}
      {scene.view === 'authority' && scene.links.length > 0 && (
        <p class="graph-subtitle two-lines" aria-live="polite">
          <Reach scene={scene} clicked={clicked} viewport={viewport} />
        </p>
      )}
    </>
  );
}

function Linking() {
  const from = linkingFrom.value?.record;
  if (!from) return null;
  return (
    <p class="graph-linking" role="status">
      Choose the card to link “{labelOf(from)}” to.
      <Button class="quiet" onClick={() => finishLink()}>
        Cancel
      </Button>
    </p>
  );
}

function DetailSelect({ used }: { used?: Detail }) {
  const { detail } = stateOf('map');
  return (
    <select
      class="graph-select"
      aria-label="Detail"
      title="How much the cards say"
      value={detail ?? ''}
      onChange={(event) => change('map', { detail: (event.currentTarget.value || null) as Detail | null })}
    >
      <option value="">Cards: {!detail && used ? `${DETAILS[used].toLowerCase()}, to fit` : 'to fit'}</option>
      {Object.entries(DETAILS).map(([value, title]) => (
        <option key={value} value={value}>
          Cards: {title.toLowerCase()}
        </option>
      ))}
    </select>
  );
}

function LensSelect() {
  return (
    <select
      class="graph-select lens-select"
      aria-label="Lens"
      title="What the colours mean (L)"
      value={currentLens()?.id ?? ''}
      onChange={(event) => (lensId.value = event.currentTarget.value || null)}
    >
      <option value="">Lens: none</option>
      {lenses.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
}
