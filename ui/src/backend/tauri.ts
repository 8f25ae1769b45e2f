import { Channel, invoke } from '@tauri-apps/api/core';
import type { Progress } from './commands';
import type { Backend, CallOptions, DesktopEvent } from './types';

type Event = DesktopEvent | { type: 'progress'; job: number; progress: Progress };

/** The window begins this one before there is a page. */
const FIRST_JOB = 0;

export function tauriBackend(): Backend {
  const watchers = new Map<number, (progress: Progress) => void>();
  let lastJob = FIRST_JOB;
  function watched<T>(job: number, { onProgress, signal }: CallOptions, reply: Promise<T>): Promise<T> {
    if (onProgress) watchers.set(job, onProgress);
    signal?.addEventListener('abort', () => void invoke('cancel', { job }));
    return reply.finally(() => watchers.delete(job));
  }
  return {
    readOnly: false,
    call(name, args, options) {
      const { analysis, onProgress, signal } = options;
      if (!onProgress && !signal) return invoke('call', { name, args, analysis });
      const job = ++lastJob;
      return watched(job, options, invoke('call', { name, args, analysis, job }));
    },
    listen(listener) {
      const channel = new Channel<Event>((event) =>
        event.type === 'progress' ? watchers.get(event.job)?.(event.progress) : listener(event),
      );
      void invoke('listen', { channel });
    },
    launch: (options) => watched(FIRST_JOB, options, invoke('launch')),
    pick: (title, pick) => invoke('pick', { title, pick }),
    openUrl: (url) => invoke('open_url', { url }),
    copyText: (text) => invoke('copy_text', { text }),
    copyImage: (png) => invoke('copy_image', { png }),
    setMenu: (menus) => invoke('set_menu', { menus }),
    setTitle: (title) => invoke('set_title', { title }),
    setTheme: (theme) => invoke('set_theme', { theme }),
    setFullscreen: (on) => invoke('set_fullscreen', { on }),
    quit: () => invoke('quit'),
  };
}
