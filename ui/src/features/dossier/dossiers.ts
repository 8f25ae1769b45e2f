/** The Dossiers that were shown or read last. */
import { analysis, call } from '../../state/analysis';
import { kept } from '../../state/kept';

export const KEPT_DOSSIERS = 100;

export const [useDossier, loadDossier] = kept(analysis, KEPT_DOSSIERS, (id) => call('dossier', { id }));
