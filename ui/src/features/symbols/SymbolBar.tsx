/** Above the code: the class and function around the user's place, or why the file has no index. */
import { ChevronRight, ListTree, Locate, Network, ScanSearch } from 'lucide-preact';
import { Fragment } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { backend, type FileSymbols } from '../../backend';
import { ActionButton } from '../../components/controls';
import { Link } from '../../components/records';
import { SymbolIcon } from '../../components/symbols';
import { keyCaps } from '../../state/actions';
import { useFileSymbols } from '../../state/codeIndex';
import { useColours, useFile } from '../../state/files';
import { findName } from '../../state/search';
import { browsed, holdsLine, panel, picked, showPlace, type Mention } from '../../state/symbols';
import { enclosing, inView, isContainer, pickedName } from './browsing';
import { IndexNote } from './IndexStatus';

/** Until the index is ready, names can be picked, and a question about one waits. */
const NOT_YET: FileSymbols = { not_indexed: null, is_code: true, partial: false, outline: [], links: [], targets: [] };

export function SymbolBar({ path }: { path: string }) {
  const [file, colours, known] = [useFile(path), useColours(path), useFileSymbols(path)];
  const lines = file.loading ? undefined : file.data?.lines;
  const tokens = colours.loading ? undefined : colours.data?.lines;
  const symbols = (!known.loading && known.data) || NOT_YET;
  useLayoutEffect(() => void (inView.value = null), [path]);
  useLayoutEffect(() => {
    browsed.value = lines ? { path, lines, tokens, symbols } : null;
    return () => void (browsed.value = null);
  }, [path, lines, tokens, symbols]);

  const isIndexed = symbols !== NOT_YET && symbols.not_indexed === null;
  const guessed = picked.value?.guessed;
  return (
    <>
      <div class="symbol-bar" data-indexed={isIndexed}>
        {isIndexed ? <Trail symbols={symbols} /> : <NoIndex symbols={symbols} />}
        {isIndexed && <Tools />}
      </div>
      {guessed && <Guessed {...guessed} />}
    </>
  );
}

function NoIndex({ symbols: { not_indexed, is_code } }: { symbols: FileSymbols }) {
  if (not_indexed === null) return <p class="symbol-trail muted">{!backend.readOnly && <IndexNote />}</p>;
  const text = is_code || backend.readOnly ? `Not indexed: ${not_indexed}.` : 'No index for this kind of file.';
  return (
    <p class="symbol-trail muted" title={`${text} You can still search its text.`}>
      <span>{text}</span>
    </p>
  );
}

function Trail({ symbols: { outline, partial } }: { symbols: FileSymbols }) {
  const inner = enclosing.value;
  const outer = (item: (typeof outline)[number]) =>
    inner && isContainer(item) && item.depth < inner.depth && holdsLine(item.lines, inner.line);
  const trail = inner ? [...outline.filter(outer), inner] : [];
  return (
    <nav class="symbol-trail" aria-label="Around this place">
      {partial && (
        <span class="tag warning" title="Loci could not parse all of this file. Only what parsed is indexed.">
          partly indexed
        </span>
      )}
      {trail.map((item, index) => (
        <Fragment key={index}>
          {index > 0 && <ChevronRight size={12} class="muted" aria-hidden />}
          <button type="button" title={`Go to ${item.qualified}`} onClick={() => showPlace(item)}>
            <SymbolIcon kind={item.kind} />
            <span>{item.depth === 0 ? item.qualified : item.name}</span>
          </button>
        </Fragment>
      ))}
      {trail.length === 0 && <span class="muted">{keyCaps('Mod')}+click a name for its definition</span>}
    </nav>
  );
}

function Tools() {
  const [name, shown] = [pickedName.value, panel.value?.show];
  return (
    <>
      <code class="symbol-picked" aria-live="polite">
        {name?.text}
      </code>
      {name && <ActionButton id="symbol.definition" icon={Locate} />}
      <ActionButton id="symbol.references" icon={ScanSearch} />
      <ActionButton id="symbol.callers" icon={Network} />
      <ActionButton id="symbol.outline" icon={ListTree} pressed={shown === 'outline'} />
    </>
  );
}

function Guessed({ name, record }: Mention) {
  return (
    <p class="source-note symbol-guessed">
      <span class="tag suggested">guess</span> Matched by name alone.{' '}
      <Link onFollow={() => findName(name, record ?? undefined)}>Find it as text</Link>
    </p>
  );
}
