import { useState } from 'preact/hooks';
import type { Input } from '../../backend';
import { Button } from '../../components/controls';
import { Dialog } from '../../components/Dialog';
import { closeDialog } from '../../state/registry';

export function Paste({ title, open }: { title: string; open: (inputs: Input[]) => Promise<boolean> }) {
  const [text, setText] = useState('');
  const submit = async () => (await open([{ from: 'text', text }])) && closeDialog();
  const footer = (
    <Button primary disabled={!text.trim()} onClick={submit}>
      Open
    </Button>
  );
  return (
    <Dialog title={title} footer={footer}>
      <p class="muted">
        Select the whole page of a member in your browser, copy it and paste it here. Markdown works too, and so do
        several pages, one after another.
      </p>
      <textarea
        autofocus
        rows={12}
        aria-label="The report's text"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit()}
      />
    </Dialog>
  );
}
