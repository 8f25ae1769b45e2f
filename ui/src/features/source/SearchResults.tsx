import { SearchX, TextSearch } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Found } from '../../backend';
import { arrowsAmong, Button, Filter } from '../../components/controls';
import { Empty, Failed } from '../../components/feedback';
import { PathText } from '../../components/Quote';
import { RecordLink } from '../../components/records';
import { analysis, call, groupBy } from '../../state/analysis';
import { showFile } from '../../state/place';
import { useAsync, useSettled } from '../../state/query';
import { findText, search } from '../../state/search';

const SHORTEST = 2;

export function SearchResults() {
  const asked = search.value;
  const settled = useSettled(asked, 'text' in asked ? 200 : 0);
  const hasSource = analysis.value?.source.state === 'open';
  const { data, failure, loading } = useAsync([settled, analysis.value?.commit], async (signal) => {
    if ('name' in settled) return call('find_name', settled);
    return settled.text.trim().length < SHORTEST ? undefined : call('find_text', { query: settled.text }, { signal });
  });
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if ('name' in asked) return;
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <>
      {hasSource && (
        <div class="find-bar" role="search">
          <Filter
            label="Find across the commit"
            value={'name' in asked ? asked.name : asked.text}
            onInput={findText}
            inputRef={input}
          />
          {loading && <progress aria-label="Searching" />}
          {'name' in asked && <Button onClick={() => findText(data?.term ?? asked.name)}>Whole commit</Button>}
        </div>
      )}
      <div class="pane-body search-results" onKeyDown={arrowsAmong('.hit')}>
        {failure ? (
          <Failed failure={failure} />
        ) : data ? (
          <Results
            found={data}
            where={
              !hasSource ? 'the source, since none is open' : 'name' in settled ? 'the cited files' : 'this commit'
            }
          />
        ) : (
          <Empty icon={TextSearch} title="Find text in every file">
            <p>Quoted files come first. Case matters only if you type a capital.</p>
          </Empty>
        )}
      </div>
    </>
  );
}

function Results({ found: { term, hits, more, records }, where }: { found: Found; where: string }) {
  return (
    <>
      {records.length > 0 && (
        <section class="resting">
          <h3 class="eyebrow">Records that name or quote it</h3>
          {records.slice(0, 50).map((id) => (
            <RecordLink key={id} id={id} />
          ))}
        </section>
      )}
      {[...groupBy(hits, (hit) => hit.path)].map(([path, inFile]) => (
        <section key={path}>
          <h3>
            <PathText path={path} />
          </h3>
          {inFile.map(({ line, parts: [before, match, after] }) => (
            <button key={line} type="button" class="hit" onClick={() => showFile(path, [line, line])}>
              <span class="muted">{line}</span>
              <span>
                {before}
                <mark>{match}</mark>
                {after}
              </span>
            </button>
          ))}
        </section>
      ))}
      {more && <p class="muted small">There are more matches. Type more to narrow them.</p>}
      {hits.length === 0 && <Empty icon={SearchX} title={`“${term}” is not found in ${where}`} />}
    </>
  );
}
