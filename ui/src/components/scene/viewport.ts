/** Pan and zoom. The picture moves by a CSS transform, outside Preact, so that nothing is drawn again. */
import type { Rect } from '../../backend';

export const OPENING_SCALE = 1.15;
const SCALES = { least: 0.05, readable: 0.82, opening: OPENING_SCALE, most: 3 };
/** How much of the picture always stays in the pane. */
const LEAST_IN_VIEW = 80;
export const ZOOM_STEP = 1.25;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export class Viewport {
  /** Where the scene's origin is in the pane. It stays put when the scene grows around it. */
  private x = 0;
  private y = 0;
  scale = 1;
  /** Until the user moves the picture, it follows the pane's size. */
  untouched = true;
  /** The picture is about to gain cards below, so the spare room is left there. */
  growing = false;
  bounds: Rect = { x: 0, y: 0, width: 0, height: 0 };
  pane: HTMLElement | null = null;
  picture: HTMLElement | null = null;
  thumb: HTMLElement | null = null;
  onZoom: (scale: number) => void = () => {};

  get size() {
    return { width: this.pane?.clientWidth ?? 0, height: this.pane?.clientHeight ?? 0 };
  }

  /** A point of the window in the scene's coordinates. */
  toScene(clientX: number, clientY: number): [number, number] {
    const box = this.pane?.getBoundingClientRect() ?? { left: 0, top: 0 };
    return [(clientX - box.left - this.x) / this.scale, (clientY - box.top - this.y) / this.scale];
  }

  /** Shows the whole picture if it stays readable, else its top at the pane's width. */
  open(largest = SCALES.opening) {
    const { width, height } = this.size;
    const across = width / this.bounds.width;
    const whole = Math.min(across, height / this.bounds.height, largest);
    this.frame(whole >= SCALES.readable ? whole : clamp(across, 0.6, largest > SCALES.opening ? largest : 1));
    this.untouched = true;
  }

  fit() {
    const { width, height } = this.size;
    this.frame(clamp(Math.min(width / this.bounds.width, height / this.bounds.height), SCALES.least, 1.5));
    this.untouched = false;
  }

  private frame(scale: number) {
    const { width, height } = this.size;
    this.scale = Math.abs(scale - 1) < 0.015 ? 1 : scale;
    this.x = (width - this.bounds.width * this.scale) / 2 - this.bounds.x * this.scale;
    const spare = this.growing ? 0 : Math.max(0, height - this.bounds.height * this.scale);
    this.y = spare / 2.6 - this.bounds.y * this.scale;
    this.apply();
  }

  pan(dx: number, dy: number) {
    this.x += dx;
    this.y += dy;
    this.untouched = false;
    this.apply();
  }

  /** Pans as a page scrolls: never past an end of the picture. */
  scroll(dx: number, dy: number) {
    const { width, height } = this.size;
    const { left, top, right, bottom } = this.place(this.bounds);
    const within = (delta: number, start: number, end: number, room: number) =>
      clamp(-delta, Math.min(0, room - end), Math.max(0, -start));
    this.pan(within(dx, left, right, width), within(dy, top, bottom, height));
  }

  /** Scrolls by what a drag of the scroll bar's thumb over `dy` stands for. */
  scrollThumb(dy: number) {
    this.scroll(0, (dy * this.bounds.height * this.scale) / this.size.height);
  }

  /** Zooms about a point of the window, or about the pane's middle. */
  zoom(factor: number, about?: { clientX: number; clientY: number }) {
    const { width, height } = this.size;
    const middle: [number, number] = [(width / 2 - this.x) / this.scale, (height / 2 - this.y) / this.scale];
    const [x, y] = about ? this.toScene(about.clientX, about.clientY) : middle;
    const before = this.scale;
    this.scale = clamp(before * factor, SCALES.least, SCALES.most);
    this.pan(x * (before - this.scale), y * (before - this.scale));
  }

  shows(frame: Rect): boolean {
    const { width, height } = this.size;
    const { left, top, right, bottom } = this.place(frame);
    return left >= 0 && top >= 0 && right <= width && bottom <= height;
  }

  /** Pans as little as brings `frame` into the pane. */
  reveal(frame: Rect) {
    if (this.shows(frame)) return;
    const { width, height } = this.size;
    const { left, top, right, bottom } = this.place(frame);
    const shift = (start: number, end: number, room: number, margin: number) =>
      start >= 0 && end <= room ? 0 : Math.max(margin - start, Math.min(0, room - margin - end));
    this.pan(shift(left, right, width, 12), shift(top, bottom, height, 40));
  }

  private place({ x, y, width, height }: Rect) {
    const [left, top] = [this.x + x * this.scale, this.y + y * this.scale];
    return { left, top, right: left + width * this.scale, bottom: top + height * this.scale };
  }

  apply() {
    if (!this.picture || !this.thumb) return;
    const { width, height } = this.size;
    const wished = this.place(this.bounds);
    this.x +=
      Math.max(0, Math.min(LEAST_IN_VIEW, width) - wished.right) -
      Math.max(0, wished.left - Math.max(0, width - LEAST_IN_VIEW));
    this.y +=
      Math.max(0, Math.min(LEAST_IN_VIEW, height) - wished.bottom) -
      Math.max(0, wished.top - Math.max(0, height - LEAST_IN_VIEW));
    const { left, top, bottom } = this.place(this.bounds);
    this.picture.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px) scale(${this.scale})`;

    const tall = bottom - top;
    const length = Math.max(28, (height * height) / tall);
    this.thumb.hidden = tall <= height + 4;
    this.thumb.style.height = `${length}px`;
    this.thumb.style.transform = `translateY(${clamp(-top / (tall - height), 0, 1) * (height - length)}px)`;
    this.onZoom(this.scale);
  }
}
