/** Asking why a record is disputed or questioned, or an edge rejected. The answer is stored as a note with the verdict. */
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Target, Verdict } from '../../backend';
import { Button } from '../../components/controls';
import { MarkdownField } from '../../components/MarkdownField';
import { useSaving } from '../../components/saving';
import { VERDICTS } from '../../components/verdicts';
import type { Doubting } from '../../state/doubts';
import { reveal } from '../../state/layout';
import { unsent, type Unsent } from '../../state/unsent';
import { discard } from './Composer';
import { reject } from './deciding';
import { judge, judgeAndMoveOn } from './verdicts';

type Answer = Unsent & { verdict: Doubting; movesOn: boolean };

const PROMPTS: Record<Doubting | 'rejected', { label: string; placeholder: string }> = {
  disputed: { label: 'Why do you dispute this?', placeholder: 'What the report gets wrong, and what shows it' },
  question: { label: 'What is your question?', placeholder: 'What you would need to know to confirm it' },
  rejected: { label: 'Why do you reject this edge?', placeholder: 'What the code does instead' },
};

const answerOn = (id: string) => unsent<Answer>(`note:reason ${id}`);
/** The record or edge whose form should take the focus. One that merely comes back into view does not. */
const asked = signal<string | null>(null);

export const isAskingReason = (id: string): boolean => answerOn(id).value !== null;

function ask(on: Extract<Target, { id: string }>, verdict: Doubting, movesOn: boolean): void {
  const answer = answerOn(on.id);
  reveal('dossier');
  answer.value = { text: answer.peek()?.text ?? '', tags: '', on, verdict, movesOn };
  asked.value = on.id;
}

/** A confirmation is stored at once. A dispute or a question first asks for its reason. */
export function giveVerdict(id: string, verdict: Verdict, { movesOn }: { movesOn: boolean }): void {
  if (verdict !== 'confirmed') return ask({ kind: 'record', id }, verdict, movesOn);
  discard(answerOn(id));
  void (movesOn ? judgeAndMoveOn : judge)(id, verdict);
}

export const askToReject = (id: string, { movesOn }: { movesOn: boolean }): void =>
  ask({ kind: 'edge', id }, 'disputed', movesOn);

function store(id: string, { on, verdict, text, movesOn }: Answer): Promise<boolean> {
  if (on.kind === 'edge') return reject(id, text, { movesOn });
  return (movesOn ? judgeAndMoveOn : judge)(id, verdict, text);
}

export function ReasonForm({ id }: { id: string }) {
  const answer = answerOn(id);
  const form = useRef<HTMLFormElement>(null);
  // Before the next key arrives, which would otherwise be taken for a command.
  useLayoutEffect(() => {
    if (asked.value !== id || !form.current) return;
    asked.value = null;
    form.current.querySelector('textarea')?.focus();
    form.current.scrollIntoView({ block: 'nearest' });
  }, [asked.value, id]);

  const leave = () => form.current?.closest<HTMLElement>('.pane-body')?.focus({ preventScroll: true });
  const saving = useSaving(async () => {
    const sent = answer.peek();
    if (!sent) return;
    leave();
    const stored = await store(id, sent);
    if (stored && answer.peek() === sent) answer.value = null;
  });
  const now = answer.value;
  if (!now) return null;

  const cancel = () => {
    leave();
    discard(answer);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (event.isComposing) return;
    if (event.key === 'Enter' && isTyping && !event.shiftKey) form.current?.requestSubmit();
    else if (event.key === 'Escape') cancel();
    else return;
    event.preventDefault();
  };
  const isEdge = now.on.kind === 'edge';
  const { label, placeholder } = PROMPTS[isEdge ? 'rejected' : now.verdict];
  return (
    <form ref={form} class={`reason-form verdict-${now.verdict}`} onSubmit={saving.onSubmit} onKeyDown={onKeyDown}>
      <strong aria-hidden>{label}</strong>
      <MarkdownField
        label={label}
        placeholder={placeholder}
        value={now.text}
        onInput={(text) => (answer.value = { ...now, text })}
      />
      <div class="row">
        <span class="muted small spacer">{now.movesOn ? 'Enter saves and moves on' : 'Enter saves'}</span>
        <Button class="quiet" title="Esc" onClick={cancel}>
          Cancel
        </Button>
        <Button type="submit" primary>
          {isEdge ? 'Reject' : VERDICTS[now.verdict].verb}
        </Button>
      </div>
    </form>
  );
}
