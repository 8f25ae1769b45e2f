/** Draws a scene, pans and zooms it, and lights a selection. It knows nothing of the open analysis. */

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';

import type { Scene, SceneNode, SceneTarget } from '../../backend';
import { classes } from '../../state/words';
import { latinKey } from '../../state/keys';
import { Card, type CardEvents, type Dressing } from './Card';
import { startDrag } from './drag';
import { useFraming, useRevealed } from './framing';
import { Lighting, sameTarget } from './light';
import { Link, LinkStop } from './Link';
import { pinchEvents } from './pinch';
import { Lines } from './primitives';
import { Viewport, ZOOM_STEP } from './viewport';
import { ARROWS, neighbour } from './walk';
import './scene.css';

/** With more lines than this, the Map draws them faintly until a card lights its own. */
const MANY_LINES = 36;

const ZOOM_KEYS: Record<string, number | undefined> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };

export interface CanvasProps {
  scene: Scene;
  selected?: SceneTarget | null;
  /** The node that was clicked, where several lead to what is selected. */
  selectedNode?: string | null;
  /** For presenting: what is not lit fades, and the picture grows to fill the pane. */
  spotlight?: boolean;
  /** `all` holds everything behind a line or chip, of which `target` is the next in turn. */
  onTarget?(target: SceneTarget, node: SceneNode | undefined, all: SceneTarget[]): void;
  /** A double click. */
  onOpen?(node: SceneNode): void;
  /** A click beside every card. */
  onClear?(): void;
  /** Makes cards draggable. */
  onMove?(node: SceneNode, x: number, y: number): void;
  dressing?: Dressing;
  /** For an owner that pans or zooms the picture itself. */
  viewport?: Viewport;
  /** Drawn over the scene, in its coordinates. */
  children?: ComponentChildren;
}

export function SceneCanvas(props: CanvasProps) {
  const { scene, selected = null, selectedNode, spotlight, dressing } = props;
  const viewport = useMemo(() => props.viewport ?? new Viewport(), [props.viewport]);
  const lighting = useMemo(() => new Lighting(scene), [scene]);
  const [hovered, setHovered] = useState<string | null>(null);
  const [focused, setFocused] = useState<string | null>(null);
  const latest = useRef(props);
  latest.current = props;

  const clicked = lighting.nodes.get(selectedNode ?? '');
  const held = useMemo(() => {
    const path = clicked ? lighting.ofNodes([clicked]) : lighting.ofTarget(selected);
    return path && spotlight ? lighting.oneHop(path, clicked) : path;
  }, [lighting, clicked, selected, spotlight]);
  const lit = useMemo(() => {
    const [node, link] = [lighting.nodes.get(hovered ?? ''), scene.links.find(({ id }) => id === hovered)];
    return (node && lighting.ofNodes([node])) ?? (link && lighting.ofLinks([link])) ?? held;
  }, [scene, lighting, hovered, held]);
  const pinch = useMemo(() => pinchEvents(viewport), [viewport]);
  const events = useMemo(() => cardEvents(latest, viewport, setHovered, setFocused), [viewport]);
  const current =
    lighting.nodes.get(focused ?? '') ?? scene.nodes.find(({ id }) => held?.chosen.has(id)) ?? scene.nodes[0];

  // A pointer that rests on a card must not hide where the keys have gone.
  useLayoutEffect(() => setHovered(null), [selected, focused]);
  useFraming(viewport, scene, spotlight);
  useRevealed(viewport, scene, held, spotlight);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = latinKey(event);
    const [way, factor] = [ARROWS[key], ZOOM_KEYS[key]];
    if (way && event.shiftKey) viewport.pan(way[0] * -60, way[1] * -60);
    else if (way && current)
      focusCard(viewport, event.target === viewport.pane ? current : neighbour(lighting, current, way));
    else if (factor) viewport.zoom(factor);
    else if (key === '0') viewport.fit();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey)
      viewport.zoom(Math.exp(-Math.max(-120, Math.min(event.deltaY, 120)) / 400), event);
    else if (event.shiftKey) viewport.scroll(event.deltaX + event.deltaY, 0);
    else viewport.scroll(event.deltaX, event.deltaY);
  }

  const { x, y, width, height } = scene.bounds;
  // One lit card alone would grey the picture and show nothing for it.
  const dims = lit && (spotlight || lit.all.size > lit.chosen.size);
  const isDense = scene.view === 'map' && scene.links.length > MANY_LINES;
  return (
    <div
      class={classes(
        'scene',
        isDense && 'dense',
        dims && 'has-lit',
        spotlight && 'spotlight',
        props.onMove && 'movable',
      )}
      data-view={scene.view}
      ref={(pane) => void (viewport.pane = pane)}
      role="application"
      aria-label={`${scene.title}. Arrow keys move between cards, and Tab goes to a card's lines.`}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onWheel={onWheel}
      {...pinch}
      onPointerDown={(event) => startDrag(event, { move: (dx, dy) => viewport.pan(dx, dy) })}
      onClick={() => props.onClear?.()}
    >
      <div class="scene-picture" ref={(picture) => void (viewport.picture = picture)}>
        <svg width={width} height={height} viewBox={`${x} ${y} ${width} ${height}`}>
          {scene.bands.map((band) => (
            <rect key={band.y} class="band" {...band} rx={8} />
          ))}
          <Lines lines={scene.labels} />
          {scene.links.map((link) => (
            <Link
              key={link.id}
              link={link}
              lit={!!lit?.all.has(link.id)}
              chosen={!!held?.chosen.has(link.id)}
              events={events}
            />
          ))}
          {scene.nodes.map((node) => (
            <Card
              key={node.id}
              node={node}
              lit={!!lit?.all.has(node.id)}
              chosen={!!held?.chosen.has(node.id)}
              current={node === current}
              dressing={dressing}
              events={events}
            />
          ))}
          {current &&
            lighting.linksOf(current.id).map((link) => <LinkStop key={link.id} link={link} events={events} />)}
          {props.children}
        </svg>
      </div>
      <div
        class="scene-thumb"
        ref={(thumb) => void (viewport.thumb = thumb)}
        onPointerDown={(event) => startDrag(event, { move: (_, dy) => viewport.scrollThumb(dy) })}
      />
    </div>
  );
}

/** The handlers never change, so that a card is drawn again only when it does. */
function cardEvents(
  latest: { current: CanvasProps },
  viewport: Viewport,
  hover: (id: string | null) => void,
  setFocused: (id: string) => void,
): CardEvents {
  let last: SceneTarget | undefined;
  return {
    hover,
    follow(targets, node) {
      last = targets[(targets.findIndex((target) => sameTarget(target, last)) + 1) % targets.length];
      if (last) latest.current.onTarget?.(last, node, targets);
    },
    open: (node) => latest.current.onOpen?.(node),
    focus(node) {
      setFocused(node.id);
      if (document.activeElement?.matches(':focus-visible')) viewport.reveal(node.frame);
    },
    press(node, event) {
      const [card, { onMove }] = [event.currentTarget as SVGGElement, latest.current];
      if (!onMove) return;
      let { x, y } = node.frame;
      startDrag(event, {
        move(dx, dy) {
          [x, y] = [x + dx / viewport.scale, y + dy / viewport.scale];
          card.setAttribute('transform', `translate(${x} ${y})`);
          viewport.untouched = false;
        },
        drop: () => onMove(node, Math.round(x), Math.round(y)),
      });
    },
  };
}

function focusCard(viewport: Viewport, node: SceneNode | undefined) {
  if (!node) return;
  viewport.pane
    ?.querySelector<SVGElement>(`[data-node="${CSS.escape(node.id)}"] > .card-body`)
    ?.focus({ preventScroll: true });
  viewport.reveal(node.frame);
}
