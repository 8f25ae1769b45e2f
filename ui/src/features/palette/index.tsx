import './palette.css';
import { always, defineActions } from '../../state/actions';
import { showDialog } from '../../state/registry';
import { Palette } from './Palette';

defineActions([
  {
    id: 'palette',
    title: 'Find anything…',
    menu: 'Go',
    keys: ['Mod+K', 'Mod+P'],
    whileTyping: true,
    enabled: always,
    run: () => showDialog(<Palette />),
  },
]);
