import './report.css';
import { defineView } from '../../state/registry';
import { ReportView } from './ReportView';

defineView({ name: 'report', title: 'Report', order: 70, component: ReportView });
