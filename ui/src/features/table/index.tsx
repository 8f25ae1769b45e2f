import './table.css';
import { defineView } from '../../state/registry';
import { TableView } from './TableView';

defineView({ name: 'table', title: 'Table', order: 50, component: TableView });
