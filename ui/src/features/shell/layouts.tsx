/** Choosing a layout: its keys, and its switch in the toolbar. */
import { CodeXml, ListChecks, Network, type LucideIcon } from 'lucide-preact';
import { Segments } from '../../components/controls';
import { describeAction, inAnalysis, type Action } from '../../state/actions';
import { isRearranged, layout, resetLayout, type Layout } from '../../state/layout';

const LAYOUTS: Record<Layout, { title: string; purpose: string; key: string; icon: LucideIcon }> = {
  survey: { title: 'Survey', purpose: 'Survey the graph', key: 'V', icon: Network },
  read: { title: 'Read', purpose: 'Read the code', key: 'F', icon: CodeXml },
  judge: { title: 'Judge', purpose: 'Judge the records', key: 'J', icon: ListChecks },
};
const NAMES = Object.keys(LAYOUTS) as Layout[];

const choosing = (name: Layout): Action => ({
  id: `layout.${name}`,
  title: LAYOUTS[name].purpose,
  menu: 'View',
  submenu: 'Layout',
  keys: [LAYOUTS[name].key],
  run: () => (layout.value = name),
});

export const layoutActions: Action[] = [
  ...NAMES.map(choosing),
  {
    id: 'layout.reset',
    title: 'Reset this layout',
    menu: 'View',
    submenu: 'Layout',
    enabled: () => inAnalysis() && isRearranged.value,
    run: resetLayout,
  },
];

function Choice({ name }: { name: Layout }) {
  const { title, icon: Icon } = LAYOUTS[name];
  return (
    <span class="layout-choice" title={describeAction(`layout.${name}`)}>
      <Icon size={13} aria-hidden />
      <span>{title}</span>
    </span>
  );
}

export function LayoutSwitch() {
  return (
    <Segments
      label="Layout"
      options={NAMES.map((name) => [name, <Choice key={name} name={name} />])}
      value={layout.value}
      onChange={(name) => (layout.value = name)}
    />
  );
}
