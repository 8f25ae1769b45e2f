/** Asks the core for a scene that is laid out for the box that it goes in. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { SceneRequest } from '../../backend';
import { analysis, call } from '../../state/analysis';
import { BLANK } from '../../state/graphs';
import { useAsync } from '../../state/query';
import { Failed } from '../feedback';
import { SceneCanvas, type CanvasProps } from './SceneCanvas';

type Pane = [number, number];

/** Sizes are rounded down to this, so that dragging a splitter asks for few layouts. */
const STEP = 10;
const SETTLE_MS = 80;

/** The size of the element that gets the returned ref. */
export function usePane() {
  const box = useRef<HTMLDivElement>(null);
  const [pane, setPane] = useState<Pane | null>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = () => {
      const next = [element.clientWidth, element.clientHeight].map((size) => size - (size % STEP)) as Pane;
      setPane((old) => (String(old) === String(next) ? old : next));
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(measure, SETTLE_MS);
    });
    measure();
    observer.observe(element);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, []);
  return [box, pane] as const;
}

/**
 * The scene for a request, of the open analysis unless another is named. Nothing is asked until the pane is known.
 * A scene that is on screen when the code's layer comes is held in its arrangement, until `rearrange` or another request.
 */
export function useScene(request: SceneRequest, other?: string) {
  const key = JSON.stringify(request);
  const [shownWithoutCode, setShownWithoutCode] = useState<string | null>(null);
  const isRead = Boolean(other ?? analysis.value?.code);
  const name = isRead && shownWithoutCode === key ? 'scene_in_place' : 'scene';
  const fetch = async () => (request.pane ? call(name, { request }, other ? { analysis: other } : {}) : undefined);
  const query = useAsync([key, name, other ?? analysis.value], fetch);
  useLayoutEffect(() => {
    // An empty picture has no arrangement to keep, whatever is drafted later.
    if (!isRead && !query.loading) setShownWithoutCode(query.data?.nodes.length ? key : null);
    else if (shownWithoutCode !== key) setShownWithoutCode(null);
  }, [isRead, key, query.loading]);
  return { ...query, rearrange: () => setShownWithoutCode(null) };
}

type Props = Omit<CanvasProps, 'scene'> & { request: Partial<SceneRequest>; analysis?: string };

/** A scene that fills its parent, which must have a size of its own or be a flex box. */
export function FittedScene({ request, analysis: other, ...canvas }: Props) {
  const [box, pane] = usePane();
  // Dragged nodes have their places in the layout for the request's own pane.
  const { data, failure } = useScene(
    { ...BLANK, ...request, pane: (request.dragged?.length && request.pane) || pane },
    other,
  );
  return (
    <div class="scene-box" ref={box}>
      {failure ? <Failed failure={failure} /> : data && <SceneCanvas scene={data} {...canvas} />}
    </div>
  );
}
