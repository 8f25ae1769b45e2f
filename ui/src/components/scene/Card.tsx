/** One node of a scene, with what lenses and badges lay over it. */
import type { ComponentChildren } from 'preact';
import { memo } from 'preact/compat';

import type { SceneChip, SceneNode, SceneTarget, Tone } from '../../backend';
import type { Tag } from '../../state/lenses';
import { classes } from '../../state/words';
import { explaining } from '../terms';
import { NamedLines } from './NamedLines';
import { Lines, Outline, pressable } from './primitives';

/** What the owner of a canvas adds to its cards. The functions may read signals. */
export interface Dressing {
  /** A lens's colour. */
  tone?(node: SceneNode): Tone | undefined;
  tags?(node: SceneNode): Tag[];
  /** The colour of a chip that leads to this record. */
  chipTone?(record: string): Tone | undefined;
  /** The record whose words a card holds, if its code names are to lead to their definitions. */
  wordsOf?(node: SceneNode): string | undefined;
  /** Buttons, from the card's corner. */
  tools?(node: SceneNode, tabbable: boolean): ComponentChildren;
}

export interface CardEvents {
  follow(targets: SceneTarget[], node?: SceneNode): void;
  open(node: SceneNode): void;
  hover(id: string | null): void;
  focus(node: SceneNode): void;
  press(node: SceneNode, event: PointerEvent): void;
}

interface Props {
  node: SceneNode;
  lit: boolean;
  chosen: boolean;
  /** The one card that Tab stops at. */
  current: boolean;
  dressing?: Dressing;
  events: CardEvents;
}

export const Card = memo(function Card({ node, lit, chosen, current, dressing, events }: Props) {
  const { frame } = node;
  const tone = dressing?.tone?.(node);
  const tags = dressing?.tags?.(node) ?? [];
  const wordsOf = dressing?.wordsOf?.(node);

  const name = [node.name, ...tags.map((tag) => tag.name)].join(', ');
  const tip = [node.record, ...node.more, ...tags.map((tag) => tag.name)].filter(Boolean).join('\n');
  return (
    <g
      class={classes('scene-card', lit && 'lit', chosen && 'chosen', node.focal && 'focal', tone && 'tinted')}
      data-node={node.id}
      data-record={node.record ?? undefined}
      transform={`translate(${frame.x} ${frame.y})`}
      onPointerEnter={() => events.hover(node.id)}
      onPointerLeave={() => events.hover(null)}
      onPointerDown={(event) => events.press(node, event)}
    >
      <g
        class="card-body"
        {...pressable(name, current, () => events.follow(node.target ? [node.target] : [], node))}
        aria-current={chosen}
        data-focus-first={current || undefined}
        onDblClick={() => events.open(node)}
        onFocusIn={() => events.focus(node)}
      >
        {tip && <title>{tip}</title>}
        <rect class="focus-ring" x={-4} y={-4} width={frame.width + 8} height={frame.height + 8} rx={7} />
        <Outline figure={node.figure} tone={tone} />
        {wordsOf ? <NamedLines lines={node.lines} record={wordsOf} /> : <Lines lines={node.lines} />}
      </g>
      {node.chips.map((chip) => {
        const acts = chip.targets.length > 0;
        const role = acts ? pressable(chip.name, current, () => events.follow(chip.targets, node)) : badge(chip);
        const [target] = chip.targets;
        const marked = target?.to === 'record' ? dressing?.chipTone?.(target.id) : undefined;
        return (
          <g
            key={chip.name}
            class={classes(acts ? 'scene-chip' : 'scene-badge', `tone-${marked ?? chip.tone}`, marked && 'marked')}
            {...role}
          >
            {acts && <title>{chip.name}</title>}
            <rect {...chip.frame} rx={4} />
            <Lines lines={chip.lines} />
          </g>
        );
      })}
      <Tags tags={tags} width={frame.width} />
      {dressing?.tools?.(node, current)}
    </g>
  );
});

/** A badge's words are already in its card's name. */
const badge = ({ lines }: SceneChip) => ({
  'aria-hidden': true,
  ...explaining(lines.map(({ text }) => text).join(' ')),
});

/** Tags sit on the outline, from the right, so that a lens moves nothing. */
function Tags({ tags, width }: { tags: Tag[]; width: number }) {
  let right = width + 3;
  return (
    <>
      {tags.map(({ text, tone }) => {
        const span = Math.max(13, Math.min(text.length * 5.3 + 9, right));
        right -= span + 2;
        return (
          <g key={text} class={`scene-tag tone-${tone}`} transform={`translate(${right + 2} -7)`} aria-hidden>
            <rect width={span} height={13} rx={6.5} />
            <text
              x={span / 2}
              y={9.8}
              textLength={text.length > 3 ? span - 9 : undefined}
              lengthAdjust="spacingAndGlyphs"
            >
              {text}
            </text>
          </g>
        );
      })}
    </>
  );
}
