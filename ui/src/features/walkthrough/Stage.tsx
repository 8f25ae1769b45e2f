/** What a step shows to the room: a view, and lines of source. */
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { SceneRequest, SceneTarget, StepView } from '../../backend';
import { Boundary, Failed } from '../../components/feedback';
import { AnchorTag, PathText } from '../../components/Quote';
import { Tokens } from '../../components/Tokens';
import { classes } from '../../components/words';
import { anchors, evidenceFor } from '../../state/analysis';
import type { Lines } from '../../state/place';
import { views } from '../../state/registry';
import { follow, SceneCanvas, selectedTarget } from '../graph/api';
import { usePane, useScene } from '../graph/fitting';
import { StandingTag } from '../review/targets';
import { useColours, useFile } from '../source/files';
import { sourceOf } from './state';

/** A scene is laid out for a pane this much smaller, and so drawn this much larger. */
const ENLARGED = 1.1;
/** Lines shown around the step's own. More can be had by leaving the path. */
const CONTEXT = 30;

function Graph({ request, node }: { request: SceneRequest; node: string | null }) {
  const [box, size] = usePane();
  const own = size && (size.map((side) => Math.floor(side / ENLARGED)) as [number, number]);
  const { data: scene, failure } = useScene({ ...request, pane: (request.dragged.length > 0 && request.pane) || own });
  const onTarget = (target: SceneTarget, _: unknown, all: SceneTarget[]) => follow(target, all);
  return (
    <div class="scene-box" ref={box}>
      {failure && <Failed failure={failure} />}
      {scene && (
        <SceneCanvas
          scene={scene}
          selected={selectedTarget.value}
          selectedNode={node ?? undefined}
          onTarget={onTarget}
          spotlight
        />
      )}
    </div>
  );
}

export function StageView({ step: { stage, node } }: { step: StepView }) {
  if (!stage) return null;
  const Page = stage.is === 'page' ? views.find(({ name }) => name === stage.view)?.component : undefined;
  return (
    <section class="present-view" aria-label="View">
      <Boundary>{stage.is === 'graph' ? <Graph request={stage.request} node={node} /> : Page && <Page />}</Boundary>
    </section>
  );
}

/** Long lines wrap, since nobody scrolls sideways in a meeting. */
function Excerpt({ path, lines: [first, last], size }: { path: string; lines: Lines; size: number }) {
  const [file, colours] = [useFile(path), useColours(path)];
  const box = useRef<HTMLDivElement>(null);
  const start = Math.max(1, first - CONTEXT);
  const shown = useMemo(
    () => (file.loading ? [] : (file.data?.lines.slice(start - 1, last + CONTEXT) ?? [])),
    [file.loading, file.data, first, last],
  );
  useLayoutEffect(() => {
    const marked = [...(box.current?.querySelectorAll<HTMLElement>('.marked') ?? [])];
    const [top, bottom] = [marked[0], marked.at(-1)];
    if (!box.current || !top || !bottom) return;
    const spare = box.current.clientHeight - (bottom.offsetTop + bottom.offsetHeight - top.offsetTop);
    box.current.scrollTop = top.offsetTop - Math.max(0, spare / 2);
  }, [shown, size]);
  if (file.failure) return <Failed failure={file.failure} />;
  const tokens = colours.loading ? undefined : colours.data?.lines;
  return (
    <div ref={box} class="present-code" data-path={path}>
      {shown.map((text, offset) => {
        const line = start + offset;
        const indent = Math.min(24, text.length - text.trimStart().length + 2);
        return (
          <div key={line} class={classes('present-line', first <= line && line <= last && 'marked')}>
            <span>{line}</span>
            <code style={{ '--indent': indent }}>
              <Tokens text={text} tokens={tokens?.[line - 1]} />
            </code>
          </div>
        );
      })}
    </div>
  );
}

/** With no repository open, the focused record's quote as the report gives it. */
const unverifiedQuote = ({ focus, source }: StepView) =>
  !source && focus?.target.kind === 'record'
    ? evidenceFor(focus.target.id).find(({ status }) => status === 'unavailable')
    : undefined;

export const hasCode = (step: StepView): boolean => step.source !== null || unverifiedQuote(step) !== undefined;

export function CodeView({ step, size }: { step: StepView; size: number }) {
  const [at, { source }] = [sourceOf(step), step];
  const anchor = at ? anchors.value[at.anchor ?? -1] : unverifiedQuote(step);
  const path = source?.target.kind === 'lines' ? source.target.path : anchor?.path;
  if (!path) return null;
  return (
    <section class="present-source" aria-label="Source">
      <header>
        <PathText path={path} lines={at?.lines} />
        {anchor && <AnchorTag anchor={anchor} />}
        {source && <StandingTag of={source} />}
      </header>
      {at?.lines ? (
        <Excerpt path={path} lines={at.lines} size={size} />
      ) : (
        <pre class="present-code">{source?.excerpt ?? anchor?.quote}</pre>
      )}
    </section>
  );
}
