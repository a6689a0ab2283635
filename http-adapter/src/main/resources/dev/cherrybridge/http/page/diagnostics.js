// The report is fetched only while someone looks at it.
import { api, latestOnly } from './api.js';
import { partsOf } from './dom.js';
import { setText } from './i18n.js';
import { hideNote, showError } from './notes.js';

export function mountDiagnostics(root) {
  const { report, failure, copy, copied, refresh } = partsOf(root);
  const load = latestOnly(
    api.diagnostics,
    (value) => {
      hideNote(failure);
      report.textContent = JSON.stringify(value, null, 2);
      copy.disabled = false;
      copied.hidden = true;
    },
    (error) => showError(failure, error),
  );

  root.addEventListener('toggle', () => root.open && load());
  refresh.addEventListener('click', load);
  copy.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(report.textContent);
      setText(copied, 'diagnostics.copied');
    } catch {
      // Plain HTTP on a declared host has no clipboard.
      getSelection().selectAllChildren(report);
      setText(copied, 'diagnostics.selected');
    }
    copied.hidden = false;
  });
}
