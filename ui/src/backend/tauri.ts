import { Channel, invoke } from '@tauri-apps/api/core';
import type { Progress } from './commands';
import type { Backend, DesktopEvent } from './types';

type Event = DesktopEvent | { type: 'progress'; job: number; progress: Progress };

export function tauriBackend(): Backend {
  const watchers = new Map<number, (progress: Progress) => void>();
  let lastJob = 0;
  return {
    readOnly: false,
    async call(name, args, { analysis, onProgress, signal }) {
      const job = onProgress || signal ? ++lastJob : null;
      if (job && onProgress) watchers.set(job, onProgress);
      signal?.addEventListener('abort', () => void invoke('cancel', { job }));
      try {
        return await invoke('call', { name, args, analysis, job });
      } finally {
        if (job) watchers.delete(job);
      }
    },
    listen(listener) {
      const channel = new Channel<Event>((event) =>
        event.type === 'progress' ? watchers.get(event.job)?.(event.progress) : listener(event),
      );
      void invoke('listen', { channel });
    },
    launch: () => invoke('launch'),
    pick: (title, pick) => invoke('pick', { title, pick }),
    openUrl: (url) => invoke('open_url', { url }),
    copyText: (text) => invoke('copy_text', { text }),
    copyImage: (png) => invoke('copy_image', { png }),
    setMenu: (groups) => invoke('set_menu', { groups }),
    setTitle: (title) => invoke('set_title', { title }),
    setTheme: (theme) => invoke('set_theme', { theme }),
    setFullscreen: (on) => invoke('set_fullscreen', { on }),
    quit: () => invoke('quit'),
  };
}
