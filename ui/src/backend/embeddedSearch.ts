/** Searching the few files that an explorer holds, as the core's `views/find.rs` searches a whole commit. */
import type { Block, Found, Hit } from './commands';
import type { Embedded } from './embedded';

const MOST_HITS = 500;
const CONTEXT = 80;

const readable = ({ files }: Embedded) => Object.keys(files).filter((path) => files[path]?.[0].text !== null);
const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function findFiles(data: Embedded, query: string): string[] {
  const words = query.toLowerCase().split(/\s+/);
  return readable(data).filter((path) => words.every((word) => path.toLowerCase().includes(word)));
}

function search(data: Embedded, term: string, pattern: RegExp, paths: string[]): Found {
  const hits = paths.flatMap((path) =>
    (data.files[path]?.[0].text ?? '').split('\n').flatMap((whole, index): Hit[] => {
      const text = whole.trim();
      const hit = pattern.exec(text);
      if (!hit) return [];
      const [before, after] = [text.slice(0, hit.index), text.slice(hit.index + hit[0].length)];
      return [{ path, line: index + 1, parts: [before.slice(-CONTEXT), hit[0], after.slice(0, CONTEXT)] }];
    }),
  );
  const holds = (block: Block) =>
    block.type === 'quote'
      ? pattern.test(data.overview.anchors[block.anchor]?.quote ?? '')
      : 'text' in block && pattern.test(block.text.map((run) => run.text).join(''));
  const records = Object.values(data.dossiers)
    .filter(({ body, annotations }) => body.some(holds) || annotations.some(({ blocks }) => blocks.some(holds)))
    .map(({ id }) => id);
  return { term, hits: hits.slice(0, MOST_HITS), more: hits.length > MOST_HITS, records };
}

export function findText(data: Embedded, query: string): Found {
  return search(data, query, new RegExp(literal(query), query === query.toLowerCase() ? 'i' : ''), readable(data));
}

/** The name as it is written, else its last word, in the record's own files and else in all. */
export function findName(data: Embedded, name: string, id: string | null): Found {
  const { records, anchors } = data.overview;
  const record = records.find((candidate) => candidate.id === id);
  const cited = new Set([...(record?.anchors.map((at) => anchors[at]?.path) ?? []), ...(record?.paths ?? [])]);
  const scopes = [readable(data).filter((path) => cited.has(path)), readable(data)];
  const lastWord = /([\w$]+)\W*$/.exec(name.split(/[([]/)[0] ?? '')?.[1] ?? name;
  const whole = (term: string) =>
    new RegExp(`${/^\w/.test(term) ? '\\b' : ''}${literal(term)}${/\w$/.test(term) ? '\\b' : ''}`);
  const tries = [name, lastWord].flatMap((term) => scopes.map((paths) => search(data, term, whole(term), paths)));
  return tries.find(({ hits }) => hits.length > 0) ?? search(data, lastWord, whole(lastWord), []);
}
