import './finds.css';
import { ScanSearch } from 'lucide-preact';
import { backend } from '../../backend';
import { Button, Keys } from '../../components/controls';
import { defineActions, describeAction, inAnalysis, type Action } from '../../state/actions';
import { records } from '../../state/analysis';
import { showView } from '../../state/place';
import { defineView, fill } from '../../state/registry';
import { counted } from '../../state/words';
import { RULINGS, SelectedFind } from './controls';
import { FindsView } from './FindsView';
import { chooseNext, code, current, finds, followIndex, readFailure, VIEW } from './state';

defineView({ name: VIEW, title: 'Finds', order: 75, key: 'I', component: FindsView });

function Status() {
  if (!code.value && !readFailure.value) return null;
  return (
    <button type="button" class="status-finds" title={describeAction(`view.${VIEW}`)} onClick={() => showView(VIEW)}>
      <ScanSearch size={13} aria-hidden />
      {code.value ? counted(finds.value.length + code.value.unlisted, 'find') : 'stores not found'}
    </button>
  );
}

function GoThrough() {
  const drawn = finds.value.filter((find) => find.drawn).length;
  if (drawn === 0 || backend.readOnly) return null;
  return (
    <Button class="next-open next-find" title={describeAction('find.next')} onClick={chooseNext}>
      {drawn} to go through <Keys of="Shift+I" />
    </Button>
  );
}

fill('status.code', Status);
fill('map.notice', GoThrough);
fill('dossier.top', SelectedFind);
fill('record.badges', ({ id }) =>
  records.value.get(id)?.origin === 'code' ? (
    <ScanSearch class="found-mark" size={13} role="img" aria-label="Found in code" />
  ) : null,
);

const rulingAction = ({ verb, keys, title, run }: (typeof RULINGS)[number]): Action => ({
  id: `find.${verb.toLowerCase()}`,
  title,
  menu: 'Review',
  submenu: 'Finds in the code',
  keys,
  writes: true,
  enabled: () => inAnalysis() && current.value !== undefined,
  run: () => current.value && run(current.value),
});

defineActions([
  ...RULINGS.map(rulingAction),
  {
    id: 'find.next',
    title: 'Next find in the code',
    menu: 'Review',
    submenu: 'Finds in the code',
    keys: ['Shift+I'],
    enabled: () => inAnalysis() && finds.value.length > 0,
    run: () => {
      if (!finds.value.some(({ drawn }) => drawn)) showView(VIEW);
      chooseNext();
    },
  },
]);

followIndex();
