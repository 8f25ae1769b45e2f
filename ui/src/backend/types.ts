import type { Commands, Failure, Overview, Progress } from './commands';

export type Name = keyof Commands;
export type Args<N extends Name> = Commands[N]['args'];
export type Reply<N extends Name> = Commands[N]['reply'];

export interface CallOptions {
  /** The analysis that the command is about. */
  analysis?: string;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** What the program was started with. */
export interface Launch {
  opened: Overview | null;
  library: boolean;
}

export type Pick = { what: 'folder' } | { what: 'files'; extensions: string[] } | { what: 'save'; name: string };

export interface Menu {
  title: string;
  entries: MenuEntry[];
}

export type MenuEntry =
  | { type: 'item'; id: string; title: string; enabled: boolean; accelerator: string | null }
  | ({ type: 'submenu' } & Menu)
  | { type: 'separator' };

export type DesktopEvent =
  | { type: 'action'; id: string }
  | { type: 'dragging'; over: boolean }
  | { type: 'dropped'; paths: string[] }
  | { type: 'closing' };

/** All that the interface needs from its host: the desktop window, or a single exported file. */
export interface Backend {
  /** Nothing can be written or opened, so whatever would is hidden. */
  readOnly: boolean;
  /** For a copy that has only some of the commit's files: how many, and of how many. */
  holds?: { files: number; of: number };
  /** Rejects with a {@link Failure}. */
  call<N extends Name>(name: N, args: Args<N>, options: CallOptions): Promise<Reply<N>>;
  /** Waits for what the program was started with to open. */
  launch(options: CallOptions): Promise<Launch>;
  listen(listener: (event: DesktopEvent) => void): void;
  /** The chosen paths, or none if the user cancelled. */
  pick(title: string, pick: Pick): Promise<string[]>;
  openUrl(url: string): Promise<void>;
  copyText(text: string): Promise<void>;
  /** Takes a PNG in base64. */
  copyImage(png: string): Promise<void>;
  setMenu(menus: Menu[]): Promise<void>;
  setTitle(title: string): Promise<void>;
  /** Themes the menus and dialogs, where there are native ones. Null follows the system. */
  setTheme?(theme: 'light' | 'dark' | null): Promise<void>;
  setFullscreen(on: boolean): Promise<void>;
  quit(): Promise<void>;
}

/** Whatever was thrown, in the shape of the core's errors. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === 'object' && thrown !== null && 'code' in thrown && 'hint' in thrown) return thrown as Failure;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return { code: 'internal', message, hint: null };
}
