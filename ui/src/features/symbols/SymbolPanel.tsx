/** Beside the code: a file's outline, or the references, callers or callees of a name. */
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { NamePlace } from '../../backend';
import { IconButton, Segments } from '../../components/controls';
import { Failed } from '../../components/feedback';
import { hasCode, isIndexed } from '../../state/codeIndex';
import { replace } from '../../state/place';
import { useCall } from '../../state/query';
import { panel, setPanel, showPlace } from '../../state/symbols';
import { closePanel, panelRequests } from './browsing';
import { CallTree } from './CallTree';
import { Gaps, IndexNote } from './IndexStatus';
import { Outline } from './Outline';
import { References } from './References';
import { keyOf, Named, walkRows, Where } from './rows';

type Question = 'references' | 'callers' | 'callees';

const QUESTIONS: Record<Question, string> = { references: 'References', callers: 'Callers', callees: 'Callees' };

/** The request that last gave the panel the focus. Coming back to it with Back gives it none. */
let focusedFor = 0;

export function SymbolPanel() {
  const [shown, request] = [panel.value, panelRequests.value];
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (focusedFor === request || !element.current) return;
    focusedFor = request;
    (element.current.querySelector('input') ?? element.current).focus();
  }, [request, shown]);
  if (!shown || !hasCode.value) return null;

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.defaultPrevented) return;
    if (event.key === 'Escape') {
      event.preventDefault();
      closePanel();
    } else if (event.key === 'ArrowRight' && !event.altKey && event.target === element.current) {
      // No row has the focus yet, so the first is meant.
      element.current?.querySelector<HTMLElement>('.call-row .symbol-row')?.focus();
      element.current?.querySelector<HTMLElement>('.call-row:focus-within button.call-toggle')?.click();
    } else if (shown.show !== 'outline') walkRows(event);
  };
  const title = shown.show === 'outline' ? 'Outline' : QUESTIONS[shown.show];
  return (
    <aside
      class="symbol-panel"
      data-show={shown.show}
      aria-label={title}
      tabIndex={-1}
      {...{ onKeyDown }}
      ref={element}
    >
      {!isIndexed.value ? (
        <>
          <Header title={title} />
          <p class="symbol-note">
            <IndexNote />
          </p>
        </>
      ) : shown.show === 'outline' ? (
        <>
          <Header title={title} />
          <Outline />
        </>
      ) : (
        <About key={keyOf(shown.of)} {...shown} />
      )}
    </aside>
  );
}

function Header({ title, children }: { title: ComponentChildren; children?: ComponentChildren }) {
  return (
    <header>
      <h3>{title}</h3>
      {children}
      <IconButton icon={X} label="Close (Esc)" onClick={closePanel} />
    </header>
  );
}

function About({ show, of }: { show: Question; of: NamePlace }) {
  const { data: symbol, failure } = useCall('symbol', { place: of });
  if (!symbol) {
    return (
      <>
        <Header title={QUESTIONS[show]} />
        {failure && <Failed failure={failure} />}
      </>
    );
  }
  const { definition } = symbol;
  const isCalled = definition && ['function', 'method', 'class'].includes(definition.kind);
  const question = isCalled ? show : 'references';
  const options = (Object.entries(QUESTIONS) as [Question, string][]).filter(
    ([each]) => each !== 'callees' || definition?.kind !== 'class' || show === each,
  );
  const title = definition ? (
    <button type="button" title="Go to the definition" onClick={() => showPlace(definition)}>
      <Named definition={definition} />
      <Where {...definition} />
    </button>
  ) : (
    <span class="symbol-name">{symbol.name ?? QUESTIONS.references}</span>
  );
  return (
    <>
      <Header title={title}>
        {isCalled && (
          <Segments
            label="Show"
            options={options}
            value={question}
            onChange={(to) => setPanel({ show: to, of }, replace)}
          />
        )}
      </Header>
      <div class="symbol-list" key={question}>
        {question === 'references' || !definition ? (
          <References symbol={symbol} />
        ) : (
          <>
            <CallTree direction={question} trail={[]} of={definition} />
            {question === 'callers' && <Gaps />}
            {question === 'callees' && (
              <p class="symbol-note">Calls of libraries, and calls whose target is unknown, are not listed.</p>
            )}
          </>
        )}
      </div>
    </>
  );
}
