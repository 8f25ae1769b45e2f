import {
  Check,
  CircleHelp,
  CircleX,
  BookA,
  GitCommitHorizontal,
  Keyboard,
  MapPin,
  SunMoon,
  TriangleAlert,
} from 'lucide-preact';
import { backend } from '../../backend';
import { ActionButton } from '../../components/controls';
import { copy } from '../../components/feedback';
import { Slot } from '../../components/Slot';
import { runAction } from '../../state/actions';
import { analysis, holds, isVerified, isVouched, tallied } from '../../state/analysis';
import { shownProblems } from '../../state/problems';
import { counted, shortCommit } from '../../state/words';

export function StatusLine() {
  if (!analysis.value) return null;
  const { system, commit, source } = analysis.value;
  const anchors = analysis.value.anchors.filter(isVouched);
  const problems = shownProblems.value;
  const Icon = anchors.every(isVerified) ? Check : anchors.every(holds) ? MapPin : CircleHelp;
  const errors = problems.filter((problem) => problem.severity === 'error').length;
  const warnings = problems.length - errors;
  const unpinned = source.state === 'open' && !source.pinned;
  const choose = () => (backend.readOnly ? copy(commit ?? '', 'the commit') : runAction('source.choose'));
  return (
    <footer class="status-line">
      <span class="status-system">{system}</span>
      {source.state !== 'capture' && (
        <button type="button" class={unpinned ? 'warning' : undefined} title={commit ?? undefined} onClick={choose}>
          <GitCommitHorizontal size={14} aria-hidden />
          {commit ? <code>{shortCommit(commit)}</code> : 'commit unknown'}
          {unpinned && ' unpinned'}
          {source.state !== 'open' && ' · no source'}
        </button>
      )}
      <button type="button" class="status-problems" title="List the problems" onClick={() => runAction('problems')}>
        {anchors.length === 0 ? (
          <span>No quotes</span>
        ) : (
          <span class={anchors.every(isVerified) ? 'good' : anchors.every(holds) ? undefined : 'warning'}>
            <Icon size={13} aria-hidden />
            {tallied(anchors)}
          </span>
        )}
        {errors > 0 && (
          <span class="bad">
            <CircleX size={13} aria-hidden />
            {counted(errors, 'error')}
          </span>
        )}
        {warnings > 0 && (
          <span>
            <TriangleAlert size={13} aria-hidden />
            {counted(warnings, 'warning')}
          </span>
        )}
      </button>
      <Slot name="status" props={{}} />
      <Slot name="status.code" props={{}} />
      <span class="spacer" />
      {backend.readOnly && <span>Read-only copy</span>}
      <ActionButton id="theme" icon={SunMoon} />
      <ActionButton id="glossary" icon={BookA} />
      <ActionButton id="keys" icon={Keyboard} />
    </footer>
  );
}
