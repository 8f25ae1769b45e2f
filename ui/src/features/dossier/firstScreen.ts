/** How much of a record's text fills the pane. The rest is drawn a frame later, since setting text takes long. */
import type { Block } from '../../backend';
import { blockText } from '../../state/words';

/** Somewhat smaller than the text's, so that the pane is filled for sure. */
const [CHARACTER_WIDTH, LINE_HEIGHT] = [6, 19];
/** The record's id and tags come first. */
const LINES_ABOVE = 2;

/** As last seen. Asking the pane would lay the page out in the middle of drawing it. */
let room = { width: 420, height: 380 };

/** Returns what stops following it. */
export function followPane(pane: Element): () => void {
  const observer = new ResizeObserver(([entry]) => (room = entry?.contentRect ?? room));
  observer.observe(pane);
  return () => observer.disconnect();
}

export function firstScreen(blocks: Block[]): Block[] {
  let left = room.height / LINE_HEIGHT - LINES_ABOVE;
  const fills = (block: Block) => (left -= 1 + (blockText(block).length * CHARACTER_WIDTH) / room.width) <= 0;
  return blocks.slice(0, blocks.findIndex(fills) + 1 || blocks.length);
}
