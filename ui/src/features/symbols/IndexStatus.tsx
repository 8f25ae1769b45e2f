/** How far the index is, and what it leaves out. */
import { Braces, X } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { backend, type CountedFiles, type IndexCoverage } from '../../backend';
import { ActionButton, Button } from '../../components/controls';
import { Dialog } from '../../components/Dialog';
import { FailureText } from '../../components/feedback';
import { PathText } from '../../components/Quote';
import { Link } from '../../components/records';
import { runAction } from '../../state/actions';
import { cancelIndexing, hasCode, indexState, startIndexing } from '../../state/codeIndex';
import { snapshot } from '../../state/files';
import { showFile } from '../../state/place';
import { usePainted } from '../../state/query';
import { closeDialog } from '../../state/registry';
import { counted } from '../../state/words';

/** The first view and the first quote have the cores to themselves for this long. */
const START_DELAY_MS = 300;

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);
const indexedCount = ({ indexed }: IndexCoverage) => sum(indexed.map(([, count]) => count));
const skippedCount = ({ skipped }: IndexCoverage) => sum(skipped.map(([, { count }]) => count));
const showCoverage = () => runAction('index.show');

/** In the status line. Being there is what starts the index. */
export function IndexStatus() {
  const [state, painted] = [indexState.value, usePainted()];
  const isDue = painted && hasCode.value && state.is === 'waiting';
  useEffect(() => {
    const timer = isDue ? setTimeout(startIndexing, backend.readOnly ? 0 : START_DELAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isDue, snapshot.value]);
  if (backend.readOnly || !hasCode.value) return null;

  const skipped = state.is === 'ready' ? skippedCount(state.coverage) : 0;
  return (
    <>
      <button type="button" class="index-status" data-state={state.is} title="The code index" onClick={showCoverage}>
        <Braces size={13} aria-hidden />
        {(state.is === 'waiting' || state.is === 'running') && 'Indexing'}
        {state.is === 'running' && <progress aria-label="Indexing the code" value={state.fraction ?? 0} />}
        {(state.is === 'cancelled' || state.is === 'failed') && <span class="warning">Code not indexed</span>}
        {state.is === 'ready' && `${counted(indexedCount(state.coverage), 'file')} indexed`}
        {skipped > 0 && `, ${skipped} skipped`}
      </button>
      {state.is === 'running' && <ActionButton id="index.cancel" icon={X} />}
    </>
  );
}

/** In the place of an answer, while there is no index. */
export function IndexNote() {
  const state = indexState.value;
  if (state.is === 'ready') return null;
  if (state.is === 'waiting' || state.is === 'running') return <span>Indexing the code…</span>;
  return (
    <span>
      The code is not indexed.{' '}
      {state.is === 'failed' ? (
        <Link onFollow={showCoverage}>See why</Link>
      ) : (
        <Link onFollow={() => void startIndexing()}>Index it</Link>
      )}
    </span>
  );
}

/** Under a list of references or callers: where more of them may be. */
export function Gaps() {
  const state = indexState.value;
  if (state.is !== 'ready') return null;
  const [skipped, partial] = [skippedCount(state.coverage), state.coverage.partial.count];
  const gaps = [
    skipped > 0 && `${counted(skipped, 'file')} not indexed`,
    partial > 0 && `${counted(partial, 'file')} indexed in part`,
  ].filter(Boolean);
  if (gaps.length === 0) return null;
  return (
    <p class="symbol-note">
      There may be more in <Link onFollow={showCoverage}>{gaps.join(' and ')}</Link>.
    </p>
  );
}

export function IndexDialog() {
  const state = indexState.value;
  const isStopped = state.is === 'cancelled' || state.is === 'failed';
  const lacksFiles = state.is === 'ready' && state.coverage.absent > 0;
  const footer = (
    <>
      <span class="muted small spacer">Loci indexes Python, TypeScript, JavaScript, Go and Rust.</span>
      {state.is === 'running' && <Button onClick={cancelIndexing}>Cancel indexing</Button>}
      {(isStopped || lacksFiles) && (
        <Button primary onClick={() => void startIndexing(true)}>
          {isStopped ? 'Index the code' : 'Index again'}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="The code index" class="index-dialog" footer={footer}>
      {state.is === 'waiting' && <progress aria-label="Indexing the code" />}
      {state.is === 'running' && <progress aria-label="Indexing the code" value={state.fraction ?? 0} />}
      {state.is === 'cancelled' && <p>Indexing was cancelled. Names lead nowhere until the code is indexed.</p>}
      {state.is === 'failed' && <FailureText failure={state.failure} />}
      {state.is === 'ready' && <Coverage coverage={state.coverage} />}
    </Dialog>
  );
}

function Coverage({ coverage }: { coverage: IndexCoverage }) {
  const languages = coverage.indexed.toSorted((a, b) => b[1] - a[1]).map(([name, count]) => `${count} ${name}`);
  const indexed = counted(indexedCount(coverage), 'file');
  return (
    <>
      <p>{languages.length > 0 ? `${indexed} indexed: ${languages.join(', ')}.` : 'No file could be indexed.'}</p>
      {coverage.partial.count > 0 && <FileList why="Indexed in part: not all of it parsed" files={coverage.partial} />}
      {coverage.skipped.map(([reason, files]) => (
        <FileList key={reason} why={`Skipped: ${reason}`} files={files} />
      ))}
      <p class="muted">
        {coverage.skipped.length > 0
          ? 'Definitions and references in skipped files are not found. You can still search their text.'
          : 'No code was skipped.'}
      </p>
    </>
  );
}

function FileList({ why, files: { count, paths } }: { why: string; files: CountedFiles }) {
  const open = (path: string) => {
    closeDialog();
    showFile(path);
  };
  return (
    <details>
      <summary>
        {why} <span class="tag">{counted(count, 'file')}</span>
      </summary>
      {paths.map((path) => (
        <button key={path} type="button" class="symbol-row" onClick={() => open(path)}>
          <PathText path={path} />
        </button>
      ))}
      {count > paths.length && <p class="symbol-note">and {count - paths.length} more</p>}
    </details>
  );
}
