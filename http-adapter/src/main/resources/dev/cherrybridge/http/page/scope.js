import { ApiError, api, latestOnly } from './api.js';
import { KeyedList, fromTemplate, onSubmit, partsOf } from './dom.js';
import { hasText, setLabel, setText } from './i18n.js';
import { hideNote, showError, showNote } from './notes.js';

const BLOCKING = ['unsupported', 'fixed', 'scope-version', 'workspace-list'];

/** Everything that limits the scope, as `{source, reason}`. */
function causesOf({ host, fixed }) {
  return [
    ...(host.state === 'ready' ? [] : [{ source: host.state, reason: host.reason }]),
    ...(fixed ? [{ source: 'fixed' }] : []),
    ...host.degraded,
  ];
}

function causeView() {
  const element = document.createElement('div');
  const update = ({ source, reason }) => {
    const tone = source === 'pending' || source === 'fixed' ? '' : 'warning';
    showNote(element, tone, hasText(`cause.${source}`) ? `cause.${source}` : 'cause.other', { detail: reason });
  };
  return { element, update };
}

const sameChoice = (a, b) => a.mode === b.mode && String(a.workspaceIds.toSorted()) === String(b.workspaceIds.toSorted());

/** Who gets the tools. Edits stay in a draft, tied to the revision they began on, until they are saved. */
export class ScopePanel {
  #parts;
  #workspacesEditable;
  #workspaces;
  #causes;
  #status;
  #draft;
  #busy = false;

  constructor(root, workspacesEditable) {
    const parts = partsOf(root);
    this.#parts = parts;
    this.#workspacesEditable = workspacesEditable;
    this.#workspaces = new KeyedList(parts.workspaces, ({ id }) => id, ({ id }) => this.#workspaceView(id));
    this.#causes = new KeyedList(parts.causes, ({ source }) => source, causeView);

    parts.register.hidden = !workspacesEditable;
    setText(parts.none, workspacesEditable ? 'scope.none.add' : 'scope.none');
    for (const radio of [parts.selected, parts.global]) {
      radio.addEventListener('change', () => this.#edit({ mode: radio.value }));
    }
    parts.save.addEventListener('click', () => this.#save(this.#shown));
    parts.clear.addEventListener('click', () => this.#save(this.#status.scope));
    parts.discard.addEventListener('click', () => {
      this.#draft = undefined;
      this.#render();
      parts[this.#shown.mode].focus();
    });
    onSubmit(parts.register, () => this.#attempt(async () => {
      const { id } = await api.addWorkspace(parts.path.value.trim());
      parts.path.value = '';
      this.#tick(id, true);
    }));
  }

  load = latestOnly(
    api.scope,
    (status) => {
      this.#status = status;
      this.#parts.loading.hidden = true;
      hideNote(this.#parts.failure);
      this.#render();
    },
    (error) => {
      this.#parts.loading.hidden = true;
      this.#parts.choices.hidden = true;
      showError(this.#parts.failure, error);
    },
  );

  get #shown() {
    return this.#draft ?? this.#status.scope;
  }

  #edit(changes) {
    const draft = { ...this.#shown, ...changes };
    this.#draft = sameChoice(draft, this.#status.scope) ? undefined : draft;
    hideNote(this.#parts.result);
    this.#render();
  }

  #tick(id, ticked) {
    const others = this.#shown.workspaceIds.filter((each) => each !== id);
    this.#edit({ workspaceIds: ticked ? [...others, id] : others });
  }

  async #save(wanted) {
    const { mode, workspaceIds, revision } = wanted;
    await this.#attempt(async () => {
      if (revision !== this.#status.scope.revision) throw new ApiError('scope-revision-conflict');
      const { scope, pruned } = await api.saveScope({ mode, workspaceIds, expectedRevision: revision });
      // Ticks made since the click, or beside "clear", now build on the new revision.
      this.#draft = this.#draft && this.#draft !== wanted ? { ...this.#draft, revision: scope.revision } : undefined;
      showNote(this.#parts.result, 'good', pruned.length ? 'scope.pruned' : 'scope.saved', { values: { count: pruned.length } });
    });
    this.#parts.result.focus();
  }

  async #attempt(change) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await change();
    } catch (error) {
      if (error.code === 'scope-revision-conflict') {
        this.#draft = undefined;
        showNote(this.#parts.result, 'warning', 'scope.conflict');
      } else {
        showError(this.#parts.result, error);
      }
    }
    await this.load();
    this.#busy = false;
  }

  #render() {
    const parts = this.#parts;
    const { workspaces, staleWorkspaceIds, pathUnmatched, scope } = this.#status;
    const { mode, workspaceIds } = this.#shown;
    const causes = causesOf(this.#status);
    const count = workspaces.filter(({ id }) => workspaceIds.includes(id)).length;

    this.#causes.show(causes);
    parts.choices.hidden = false;
    parts.choices.disabled = causes.some(({ source }) => BLOCKING.includes(source));
    parts[mode].checked = true;
    // "Nobody" is only said of what is stored.
    const ticks = count > 0 || this.#draft ? 'scope.count' : 'scope.nobody';
    setText(parts.summary, mode === 'global' ? 'scope.unused' : ticks, { count, total: workspaces.length });
    parts.workspaces.classList.toggle('unused', mode === 'global');
    this.#workspaces.show(workspaces);
    parts.none.hidden = workspaces.length > 0;
    parts.stale.hidden = staleWorkspaceIds.length === 0;
    parts.staleIds.textContent = staleWorkspaceIds.join('\n');
    parts.unmatched.hidden = mode === 'global' || pathUnmatched.length === 0;
    parts.unmatchedPaths.textContent = [...new Set(pathUnmatched.map(({ cwd }) => cwd))].join('\n');
    setText(parts.revision, this.#draft ? 'scope.unsaved' : 'scope.revision', { revision: scope.revision });
    parts.discard.hidden = !this.#draft;
    // Saving is also how a damaged file is replaced.
    parts.save.disabled = !this.#draft && !causes.some(({ source }) => source === 'scope-file');
  }

  #workspaceView(id) {
    const { element, parts } = fromTemplate('workspace-row');
    parts.remove.hidden = !this.#workspacesEditable;
    parts.tick.addEventListener('change', () => this.#tick(id, parts.tick.checked));
    parts.remove.addEventListener('click', () => this.#attempt(async () => {
      await api.removeWorkspace(id);
      this.#parts.path.focus();
    }));
    const update = ({ title, path }) => {
      parts.title.textContent = title;
      parts.path.textContent = path;
      parts.tick.checked = this.#shown.workspaceIds.includes(id);
      setLabel(parts.remove, 'scope.unregister', { title });
    };
    return { element, update };
  }
}
