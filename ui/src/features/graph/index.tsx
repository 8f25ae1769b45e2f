import { Network } from 'lucide-preact';
import { Empty } from '../../components/feedback';
import { defineView } from '../../state/registry';

defineView({ name: 'map', title: 'Map', order: 10, component: () => <Empty icon={Network} title="Map" /> });
