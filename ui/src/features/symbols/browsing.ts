/** Picking names in the code with the pointer and the keys, and asking about them. */
import { computed, effect, signal, untracked } from '@preact/signals';
import { backend, type NamePlace, type Definition } from '../../backend';
import { LINE_HEIGHT } from '../../components/codeRows';
import { askIndex, indexState, isIndexComing, startIndexing } from '../../state/codeIndex';
import type { CodeLayer, Mark } from '../../state/codeLayer';
import { IS_MAC } from '../../state/keys';
import { layout, reveal } from '../../state/layout';
import { notify } from '../../state/notices';
import { go, replace, source, type Lines } from '../../state/place';
import { sourceMode } from '../../state/search';
import { browsed, chosenDefinition, holdsLine, markPicked, panel, pick, picked } from '../../state/symbols';
import { placeOnly, samePlace, setPanel, showPlace, type Panel } from '../../state/symbols';
import { nameAfter, nameAt, namesOn, type Name } from './names';

/** The lines in view, once the file has been scrolled. */
export const inView = signal<Lines | null>(null);
/** The name under the pointer, while a click would follow it. */
export const pointed = signal<Name | null>(null);

export const pickedName = computed(() => {
  const [file, name] = [browsed.value, picked.value];
  return file && name?.path === file.path ? nameAt(file, name) : undefined;
});

export const isContainer = ({ kind }: Definition): boolean => !['field', 'variable', 'parameter'].includes(kind);

/** The innermost class or function around the user's place or, if that is out of sight, around the top of the pane. */
export const enclosing = computed(() => {
  const own = picked.value?.line ?? source.value?.lines?.[0] ?? 0;
  const line = !inView.value || holdsLine(inView.value, own) ? own : inView.value[0];
  return browsed.value?.symbols.outline.findLast((item) => isContainer(item) && holdsLine(item.lines, line));
});

/** What a question is about. */
export const subject = (): NamePlace | undefined => picked.value ?? chosenDefinition() ?? enclosing.value;

export const focusCode = (): void => document.querySelector<HTMLElement>('.pane-source .code')?.focus();

/** Counts the requests for the panel, so that each one gives it the focus. */
export const panelRequests = signal(0);

/** A list beside the code needs more room than Survey has, so the window is in Read for as long as it is open. */
let leftSurvey = false;

export function openPanel(shown: Panel): void {
  if (layout.peek() === 'survey') [layout.value, leftSurvey] = ['read', true];
  reveal('source');
  markPicked();
  setPanel('of' in shown ? { ...shown, of: placeOnly(shown.of) } : shown, go);
  sourceMode.value = 'code';
  panelRequests.value++;
}

export function closePanel(): void {
  setPanel(null, replace);
  setTimeout(focusCode);
}

effect(() => {
  if (panel.value || !leftSurvey) return;
  leftSurvey = false;
  untracked(() => layout.value === 'read' && (layout.value = 'survey'));
});

/** Says why a name cannot be followed, if it cannot. */
export function explainNoIndex(): boolean {
  const [state, reason] = [indexState.peek(), browsed.peek()?.symbols.not_indexed];
  if (state.is === 'failed') notify(`The code is not indexed: ${state.failure.message}.`);
  else if (!isIndexComing.peek()) notify('The code is not indexed.', { title: 'Index it', run: startIndexing });
  else if (reason) notify(`This file is not indexed: ${reason}.`);
  else return false;
  return true;
}

/** From a definition itself, or a name that has none, this shows what is known of it. */
export async function goToDefinition(name: Name): Promise<void> {
  if (name.target) return showPlace(name.target);
  if (explainNoIndex()) return;
  if (backend.readOnly) return notify(`This copy holds no definition of “${name.text}” to go to.`);
  const from = picked.peek();
  const symbol = await askIndex('symbol', { place: placeOnly(name) });
  if (!symbol || from !== picked.peek()) return;
  if (symbol.definition && !samePlace(symbol.definition, name)) showPlace(symbol.definition);
  else openPanel({ show: 'references', of: name });
}

export function stepName(step: 1 | -1): void {
  const [file, at] = [browsed.peek(), source.peek()];
  const start = { line: at?.lines?.[0] ?? inView.peek()?.[0] ?? 1, column: 0 };
  const next = file && nameAfter(file, pickedName.peek() ?? start, step);
  if (!next) return;
  if (holdsLine(at?.lines, next.line)) pick(next);
  else showPlace(next, replace);
  requestAnimationFrame(() => document.querySelector('.name-picked')?.scrollIntoView({ block: 'nearest' }));
}

function nameUnder({ clientX: x, clientY: y, target }: MouseEvent): Name | undefined {
  const [file, code] = [browsed.peek(), (target as Element).closest('.code-line > code')];
  if (!file || !code) return undefined;
  const boxHolds = ({ left, right, top, bottom }: DOMRect) =>
    left <= x && x <= right && top - 2 <= y && y <= bottom + 2;
  const line = Number(code.parentElement?.dataset.line);
  return namesOn(file, line).find((name) => [...rangeOf(code, name).getClientRects()].some(boxHolds));
}

/** Where a name is among the text nodes of its line. */
function rangeOf(code: Element, { start, end }: Name): Range {
  const [range, texts] = [new Range(), document.createTreeWalker(code, NodeFilter.SHOW_TEXT)];
  for (let passed = 0; passed < end && texts.nextNode();) {
    const node = texts.currentNode as Text;
    if (passed <= start && start < passed + node.length) range.setStart(node, start - passed);
    if (end <= passed + node.length) range.setEnd(node, end - passed);
    passed += node.length;
  }
  return range;
}

const wouldFollow = (event: MouseEvent) => (IS_MAC ? event.metaKey : event.ctrlKey);

function onClick(event: MouseEvent): void {
  if (!(event.target as Element).closest('.code-line > code')) return;
  const name = nameUnder(event);
  const dragged = getSelection()?.toString() ?? '';
  if (dragged !== '' && dragged !== name?.text && !wouldFollow(event)) return;
  pointed.value = null;
  if (name || picked.peek()) pick(name ?? null);
  if (name && wouldFollow(event)) void goToDefinition(name);
}

function onMouseMove(event: MouseEvent): void {
  const name = wouldFollow(event) ? nameUnder(event) : undefined;
  if (!samePlace(name, pointed.peek())) pointed.value = name ?? null;
}

window.addEventListener('keyup', () => (pointed.value = null));

function onKeyDown(event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const [name, hasNames] = [pickedName.peek(), browsed.peek()?.symbols.not_indexed === null];
  if (event.key === 'ArrowRight' && hasNames) stepName(1);
  else if (event.key === 'ArrowLeft' && hasNames) stepName(-1);
  else if (event.key === 'Enter' && name) void goToDefinition(name);
  else if (event.key === 'Escape' && panel.peek()) closePanel();
  else return;
  event.preventDefault();
}

function onScroll({ currentTarget }: Event): void {
  const { scrollTop, clientHeight } = currentTarget as HTMLElement;
  inView.value = [Math.ceil(scrollTop / LINE_HEIGHT) + 1, Math.ceil((scrollTop + clientHeight) / LINE_HEIGHT)];
}

/** The definition of the picked name, and the lines of this file that have it. */
const namesakes = computed(() => {
  const [file, name] = [browsed.value, pickedName.value];
  if (!file || !name) return null;
  const definition = name.target ?? name;
  const target = file.symbols.targets.findIndex((each) => samePlace(each, definition));
  const lines = new Set(file.symbols.links.filter((link) => link[3] === target).map(([line]) => line));
  if (definition.path === file.path) lines.add(definition.line);
  return { definition, lines };
});

function marks(path: string, line: number): Mark[] | undefined {
  const [file, same, under] = [browsed.value, namesakes.value, pointed.value];
  if (file?.path !== path || (!same?.lines.has(line) && under?.line !== line)) return undefined;
  return namesOn(file, line).flatMap((name) => {
    const classes = [
      samePlace(name, pickedName.value) && 'name-picked',
      samePlace(name.target ?? name, same?.definition) && 'name-same',
      samePlace(name, under) && (name.target ? 'name-link' : 'name-link unknown'),
    ];
    return classes.flatMap((each): Mark[] => (each ? [[name.start, name.end, each]] : []));
  });
}

export const layer: CodeLayer = {
  marks,
  onKeyDown,
  onScroll,
  pointer: { onClick, onMouseMove, onMouseLeave: () => (pointed.value = null) },
};
