/** The legend that a scene comes with. */
import { memo } from 'preact/compat';
import type { LegendEntry, Scene, Swatch } from '../../backend';
import { Term } from '../terms';
import { Arrow, Outline } from './primitives';

/** `cards` stands in for the colours of kinds while a lens is on. */
export const Legend = memo(function Legend({ scene, cards }: { scene: Scene; cards?: LegendEntry[] }) {
  const entries = cards ? [...cards, ...scene.legend.filter(({ swatch }) => swatch.type !== 'card')] : scene.legend;
  return (
    <ul class="scene-legend" aria-label="Legend">
      {entries.map(({ label, swatch }) => (
        <li key={`${swatch.type} ${label}`}>
          <svg
            width={swatch.type === 'sign' ? 13 : 22}
            height={13}
            viewBox={swatch.type === 'sign' ? '5 -1 16 16' : '-1 -1 28 16'}
            aria-hidden
          >
            <Sample swatch={swatch} />
          </svg>
          <Term term={label} />
        </li>
      ))}
    </ul>
  );
});

function Sample({ swatch }: { swatch: Swatch }) {
  switch (swatch.type) {
    case 'card':
      return <Outline figure={swatch.figure} />;
    case 'line': {
      const head = swatch.stroke.directed ? 'M26 7L19 3L19 11Z' : null;
      return <Arrow stroke={swatch.stroke} path={head ? 'M0 7H20' : 'M0 7H26'} head={head} />;
    }
    case 'sign':
      return (
        <text x={13} y={12} font-size={14} text-anchor="middle" class={`tone-${swatch.tone}`}>
          {swatch.text}
        </text>
      );
  }
}
