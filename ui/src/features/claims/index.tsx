import './claims.css';
import { defineView } from '../../state/registry';
import { ClaimsView } from './ClaimsView';

defineView({ name: 'claims', title: 'Claims', order: 60, component: ClaimsView });
