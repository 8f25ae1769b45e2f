import { signal } from '@preact/signals';
import { FileDown } from 'lucide-preact';
import { Boundary, Empty } from '../../components/feedback';
import { Notices } from '../../components/Notices';
import { Slot } from '../../components/Slot';
import { analysisId } from '../../state/analysis';
import { screen } from '../../state/opening';
import { dialog, dropTargets, screens } from '../../state/registry';
import { Preview } from './Preview';
import { Workspace } from './Workspace';

/** Files are being dragged over the window. */
export const dragging = signal(false);

function Screen() {
  const Other = screens.get(screen.value ?? '');
  if (Other) return <Other />;
  return analysisId.value === undefined ? null : <Workspace key={analysisId.value} />;
}

function Above() {
  return (
    <>
      {dialog.value ?? <Notices />}
      {dragging.value && (
        <div class="drop-zone">
          <Empty
            icon={FileDown}
            title={dropTargets.get(screen.value)?.title ?? "Drop a report's folder or files to open them"}
          />
        </div>
      )}
    </>
  );
}

export function App() {
  return (
    <>
      <Boundary>
        <Screen />
        <Slot name="overlay" props={{}} />
      </Boundary>
      <Preview />
      <Above />
    </>
  );
}
