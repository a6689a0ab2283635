import { api } from './api.js';
import { KeyedList, fromTemplate, onSubmit, setStatus } from './dom.js';
import { setLabel, setText } from './i18n.js';
import { hideNote, showError, showNote } from './notes.js';

const TONES = { connected: 'good', connecting: 'warning', 'identity-mismatch': 'bad' };
const EDITORS = ['rename', 'edit', 'remove'];

/** One desktop, with at most one of its editors open. */
export class DeviceCard {
  element;
  #parts;
  #owner;
  #addresses;
  #row;
  #editor;
  #busy = false;

  constructor(owner) {
    const { element, parts } = fromTemplate('device-card');
    this.element = element;
    this.#parts = parts;
    this.#owner = owner;
    this.#addresses = new KeyedList(parts.addresses, (address) => address.host, () => this.#addressView());

    for (const editor of EDITORS) {
      const form = parts[`${editor}Form`];
      parts[editor].addEventListener('click', () => this.#open(editor));
      form.addEventListener('reset', () => this.#closeEditor());
      form.addEventListener('keydown', (event) => event.key === 'Escape' && !event.isComposing && form.reset());
    }
    parts.enabled.addEventListener('change', () => this.#change((id) => api.editDevice(id, { enabled: parts.enabled.checked })));
    onSubmit(parts.renameForm, () => this.#save({ displayName: parts.newName.value.trim() }));
    onSubmit(parts.editForm, () => this.#save({
      hosts: parts.hosts.value.split(/[\s,;，；、]+/).filter(Boolean),
      port: parts.port.valueAsNumber,
    }));
    onSubmit(parts.removeForm, async () => {
      if (await this.#change(api.removeDevice)) owner.takeFocus();
    });
  }

  update(row) {
    const parts = this.#parts;
    this.#row = row;
    this.element.dataset.state = row.state;
    parts.name.textContent = row.displayName;
    if (!this.#busy) parts.enabled.checked = row.enabled;
    setLabel(parts.enabled, 'device.enabled', { name: row.displayName });
    setStatus(parts.state, TONES[row.state] ?? '', `state.${row.state}`);
    this.#advise(row);

    for (const editor of EDITORS) parts[`${editor}Form`].hidden = editor !== this.#editor;
    parts.buttons.hidden = this.#editor !== undefined;
    this.#addresses.show([
      ...row.hosts.map((host) => ({ host, port: row.ports[host], secure: row.security[host] === 'wss' })),
      ...row.forgottenHosts.map((host) => ({ host, forgotten: true })),
    ]);
  }

  #advise({ state, problem, needsPairing }) {
    const note = this.#parts.advice;
    if (state === 'identity-mismatch') showNote(note, 'bad', 'advice.identity-mismatch');
    else if (needsPairing) showNote(note, 'warning', 'advice.revoked');
    else if (state === 'offline' && problem) showNote(note, '', 'advice.offline', { detail: problem });
    // The advice stays while a retry is under way, or the card would jump at each attempt.
    else if (state !== 'connecting') hideNote(note);
  }

  #addressView() {
    const { element, parts } = fromTemplate('address-row');
    const update = ({ host, port, secure, forgotten = false }) => {
      const action = forgotten ? 'remember' : 'forget';
      element.classList.toggle('forgotten', forgotten);
      parts.address.textContent = forgotten ? host : `${host.includes(':') ? `[${host}]` : host}:${port}`;
      parts.tag.hidden = !forgotten && !secure;
      setText(parts.tag, forgotten ? 'address.forgotten' : 'address.secure');
      setText(parts.toggle, `address.${action}`);
      setLabel(parts.toggle, `address.${action}.label`, { host });
      // Saving the editor replaces the whole list, which would undo a change made beside it.
      parts.toggle.disabled = this.#editor === 'edit' || (!forgotten && this.#row.hosts.length === 1);
      parts.toggle.onclick = async () => {
        if (await this.#change((id) => api[action](id, host))) this.#parts.edit.focus();
      };
    };
    return { element, update };
  }

  #open(editor) {
    const parts = this.#parts;
    this.#editor = editor;
    parts.newName.value = this.#row.displayName;
    parts.hosts.value = this.#row.hosts.join('\n');
    parts.port.value = this.#row.port;
    this.update(this.#row);
    parts[`${editor}Form`].elements[0].focus();
    if (editor === 'rename') parts.newName.select();
  }

  #closeEditor() {
    const opener = this.#parts[this.#editor];
    this.#editor = undefined;
    hideNote(this.#parts.failure);
    this.update(this.#row);
    opener?.focus();
  }

  async #save(changes) {
    if (await this.#change((id) => api.editDevice(id, changes))) this.#closeEditor();
  }

  /** Runs one request at a time, shows what is stored afterwards, and says whether it succeeded. */
  async #change(request) {
    if (this.#busy) return false;
    this.#busy = true;
    hideNote(this.#parts.failure);
    try {
      await request(this.#row.deviceId);
      return true;
    } catch (error) {
      showError(this.#parts.failure, error);
      return false;
    } finally {
      this.#busy = false;
      await this.#owner.reload();
    }
  }
}
