/** Keeps the window's title and native menus up to date. */
import { effect } from '@preact/signals';
import { backend, type Menu, type MenuEntry } from '../../backend';
import { actionGroups, isEnabled, keyCaps, MENUS, type Action } from '../../state/actions';
import { analysis } from '../../state/analysis';
import { attempt } from '../../state/notices';
import { screen } from '../../state/opening';

/** Building or changing the native menus holds up replies and frames, so it waits until the user's step is shown. */
export const MENUS_DELAY_MS = 200;

export function mirrorToDesktop(): void {
  effect(() => void backend.setTitle(analysis.value && !screen.value ? `${analysis.value.system} – Loci` : 'Loci'));
  let sent = '';
  const send = (menus: Menu[]) => {
    if (JSON.stringify(menus) !== sent) void attempt(() => backend.setMenu(menus));
    sent = JSON.stringify(menus);
  };
  effect(() => {
    const menus = MENUS.map(menu).filter(({ entries }) => entries.length > 0);
    const timer = setTimeout(() => send(menus), MENUS_DELAY_MS);
    return () => clearTimeout(timer);
  });
}

/** Each feature's actions stand together between lines. Quit comes last. */
function menu(title: string): Menu {
  const own = actionGroups.map((group) => group.filter((action) => action.menu === title));
  const isQuit = ({ id }: Action) => id === 'quit';
  const groups = [...own.map((group) => group.filter((action) => !isQuit(action))), own.flat().filter(isQuit)];
  const parted = groups.flatMap((group): MenuEntry[] =>
    group.length ? [{ type: 'separator' }, ...folded(group)] : [],
  );
  return { title, entries: parted.slice(1) };
}

/** A submenu stands where its first action would. */
function folded(group: Action[]): MenuEntry[] {
  return group.flatMap((action): MenuEntry[] => {
    if (!action.submenu) return [item(action)];
    const related = group.filter(({ submenu }) => submenu === action.submenu);
    return action === related[0] ? [{ type: 'submenu', title: action.submenu, entries: related.map(item) }] : [];
  });
}

/** A native accelerator takes its key from text fields too, so any other key is only named. */
function item(action: Action): MenuEntry {
  const key = action.keys?.[0];
  return {
    type: 'item',
    id: action.id,
    title: key && !action.whileTyping ? `${action.title}  (${keyCaps(key).join('+')})` : action.title,
    enabled: isEnabled(action),
    accelerator: key && action.whileTyping ? key.replace('Mod', 'CmdOrCtrl') : null,
  };
}
