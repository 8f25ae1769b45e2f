import { Keys } from '../../components/controls';
import { Dialog } from '../../components/Dialog';
import { actions, MENUS } from '../../state/actions';

/** Keys that work where the focus is, and so are not actions. */
const LOCAL: [string, string][] = [
  ['Move through a graph, a list or the code', '← ↑ ↓ →'],
  ['Select lines of code', 'Shift+↑ ↓'],
  ['Open what has the focus', 'Enter'],
  ['Close or clear', 'Escape'],
];

export function KeyHelp() {
  const keyed = (menu: string) =>
    actions.flatMap(({ menu: own, title, keys }): [string, string][] =>
      own === menu && keys?.[0] ? [[title, keys[0]]] : [],
    );
  const groups = [...MENUS.map((menu) => [menu, keyed(menu)] as const), ['Anywhere', LOCAL] as const];
  return (
    <Dialog title="Keys" class="key-help">
      {groups.map(
        ([title, rows]) =>
          rows.length > 0 && (
            <section key={title}>
              <h3 class="eyebrow">{title}</h3>
              {rows.map(([what, key]) => (
                <p key={what}>
                  {what.replace(/…$/, '')}
                  <Keys of={key} />
                </p>
              ))}
            </section>
          ),
      )}
    </Dialog>
  );
}
