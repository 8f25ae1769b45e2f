import './symbols.css';
import { computed } from '@preact/signals';
import { defineActions, inAnalysis, type Action } from '../../state/actions';
import { cancelIndexing, hasCode, indexState, isIndexComing, startIndexing } from '../../state/codeIndex';
import { codeLayer } from '../../state/codeLayer';
import { notify } from '../../state/notices';
import { source } from '../../state/place';
import { fill, showDialog } from '../../state/registry';
import { browsed, panel, pick } from '../../state/symbols';
import { closePanel, explainNoIndex, goToDefinition, layer, openPanel, pickedName } from './browsing';
import { stepName, subject } from './browsing';
import { Guesses } from './Guesses';
import { IndexDialog, IndexStatus } from './IndexStatus';
import { namesOn } from './names';
import { readDefinitionsAhead } from './readAhead';
import { SymbolBar } from './SymbolBar';
import { SymbolPanel } from './SymbolPanel';

Object.assign(codeLayer, layer);
readDefinitionsAhead();
fill('source.top', SymbolBar);
fill('source.beside', SymbolPanel);
fill('source.guesses', Guesses);
fill('status.code', IndexStatus);

const PICK_ONE = 'Pick a name in the code first: click it, or step to it with the left and right arrows.';

const withCode = () => inAnalysis() && hasCode.value;
// The menus follow this, and must not be made again at each step of the progress.
const isRunning = computed(() => indexState.value.is === 'running');
const hasFile = computed(() => source.value !== null);
const inFile = () => withCode() && hasFile.value;

/** The name in a card of the Route view that was followed last. */
let followed: Element | undefined;

/** Follows the focused name of a record's text, or the next one in the focused card. */
function followFocused(): boolean {
  const focused = document.activeElement;
  const names = focused?.matches('a.name')
    ? [focused]
    : [...(focused?.closest('.scene-card')?.querySelectorAll('.scene-name') ?? [])];
  followed = names[(names.findIndex((name) => name === followed) + 1) % names.length];
  followed?.dispatchEvent(new MouseEvent('click'));
  return followed !== undefined;
}

/** With no name picked, a marked line stands for its first call, or else its first name that leads anywhere. */
function nameToFollow() {
  const [file, lines] = [browsed.peek(), source.peek()?.lines];
  if (pickedName.peek() || !file || !lines || lines[0] !== lines[1]) return pickedName.peek();
  const linked = namesOn(file, lines[0]).filter((name) => name.target);
  const called = linked.find(({ end }) => file.lines[lines[0] - 1]?.[end] === '(');
  return called ?? linked[0];
}

async function definition(): Promise<void> {
  if (followFocused()) return;
  const name = nameToFollow();
  if (!name) return void (explainNoIndex() || notify(PICK_ONE));
  pick(name);
  await goToDefinition(name);
}

const asking = (show: 'references' | 'callers' | 'callees', title: string, key: string): Action => ({
  id: `symbol.${show}`,
  title,
  menu: 'Go',
  submenu: 'In the code',
  keys: [key],
  // A copy holds too few of the files to answer.
  writes: true,
  enabled: inFile,
  run() {
    const of = subject();
    if (explainNoIndex()) return;
    if (of) openPanel({ show, of });
    else notify(PICK_ONE);
  },
});

defineActions([
  {
    id: 'symbol.definition',
    title: 'Go to the definition',
    menu: 'Go',
    submenu: 'In the code',
    keys: ['F12'],
    enabled: withCode,
    run: definition,
  },
  asking('references', 'References', 'Shift+F12'),
  asking('callers', 'Callers', 'H'),
  asking('callees', 'Callees', 'Shift+H'),
  {
    id: 'symbol.outline',
    title: 'Outline of this file',
    menu: 'Go',
    submenu: 'In the code',
    keys: ['O'],
    enabled: inFile,
    run: () => (panel.peek()?.show === 'outline' ? closePanel() : openPanel({ show: 'outline' })),
  },
  {
    id: 'symbol.next',
    title: 'Next name in the code',
    menu: 'Go',
    submenu: 'In the code',
    keys: ['.'],
    enabled: inFile,
    run: () => stepName(1),
  },
  {
    id: 'symbol.previous',
    title: 'Previous name in the code',
    menu: 'Go',
    submenu: 'In the code',
    keys: [','],
    enabled: inFile,
    run: () => stepName(-1),
  },
  {
    id: 'index.show',
    title: 'The code index…',
    menu: 'View',
    writes: true,
    enabled: withCode,
    run: () => showDialog(<IndexDialog />),
  },
  {
    id: 'index.start',
    title: 'Index the code',
    menu: 'View',
    writes: true,
    enabled: () => withCode() && !isIndexComing.value,
    run: () => startIndexing(),
  },
  {
    id: 'index.cancel',
    title: 'Cancel indexing',
    menu: 'View',
    writes: true,
    enabled: () => withCode() && isRunning.value,
    run: cancelIndexing,
  },
]);
