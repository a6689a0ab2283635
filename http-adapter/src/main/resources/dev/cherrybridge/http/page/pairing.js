import { api, ApiError } from './api.js';
import { onSubmit, partsOf } from './dom.js';
import { hasText, setText } from './i18n.js';
import { hideNote, showError, showNote } from './notes.js';

const VERDICT_WAIT_MS = 180_000;
const MAX_IMAGE_BYTES = 16 << 20;
const STEPS = ['paste', 'compare', 'verdict'];

/** Paste the QR code's text or a screenshot of it, compare the code, read the verdict. */
export class PairingWizard {
  #root;
  #opener;
  #parts;
  #feed;
  #reloadDevices;
  #step;
  /** The run that is followed: its `claimId`, the frames that came before that was known, and its timer. */
  #run;

  constructor(root, opener, feed, reloadDevices) {
    const parts = partsOf(root);
    this.#root = root;
    this.#opener = opener;
    this.#parts = parts;
    this.#feed = feed;
    this.#reloadDevices = reloadDevices;

    // Closing does not stop a run, so opening again goes back to its code.
    opener.addEventListener('click', () => this.#goTo(this.#step === 'compare' ? 'compare' : 'paste'));
    parts.close.addEventListener('click', () => this.#close());
    parts.done.addEventListener('click', () => this.#close());
    parts.again.addEventListener('click', () => this.#goTo('paste'));
    onSubmit(parts.paste, () => this.#start(() => api.pair(parts.payload.value, this.#name())));
    this.#acceptImages();
  }

  #name() {
    return this.#parts.name.value.trim() || undefined;
  }

  #acceptImages() {
    const { choose, file } = this.#parts;
    const wanted = () => this.#step === 'paste' && !this.#root.hidden;
    const take = (event, [image]) => {
      if (!image || !wanted()) return;
      event.preventDefault();
      if (image.size > MAX_IMAGE_BYTES) showError(this.#parts.note, new ApiError('too-large'));
      else this.#start(() => api.pairByImage(image, this.#name()));
    };
    choose.addEventListener('click', () => file.click());
    file.addEventListener('change', (event) => {
      take(event, file.files);
      file.value = '';
    });
    // On the whole page, or a drop that misses the card would make the browser leave for the image.
    document.addEventListener('paste', (event) => take(event, event.clipboardData.files));
    document.addEventListener('drop', (event) => take(event, event.dataTransfer.files));
    document.addEventListener('dragover', (event) => wanted() && event.dataTransfer.types.includes('Files') && event.preventDefault());
  }

  /** Runs share the stream, so frames of another run are ignored. One without an id counts as ours. */
  onFrame(frame) {
    const run = this.#run;
    if (!run) return;
    if (!run.claimId) run.early.push(frame);
    else if ((frame.claimId ?? run.claimId) === run.claimId) this.#advance(frame);
  }

  async #start(request) {
    this.#endRun();
    const run = { early: [] };
    this.#run = run;
    hideNote(this.#parts.note);
    this.#showCode('');
    setText(this.#parts.progress, 'stage.validate');
    this.#goTo('compare');
    try {
      await this.#feed.whenOpen();
      run.claimId = (await request()).claimId;
    } catch (error) {
      this.#endRun();
      showError(this.#parts.note, error);
      this.#goTo('paste');
      return;
    }
    run.timer = setTimeout(() => this.#stopWaiting(), VERDICT_WAIT_MS);
    run.early.splice(0).forEach((frame) => this.onFrame(frame));
  }

  #advance({ stage, detail }) {
    const parts = this.#parts;
    if (stage === 'verification-code') {
      this.#showCode(detail);
      // The invitation is used up, and it holds a secret.
      parts.payload.value = '';
    } else if (hasText(`stage.${stage}`)) {
      setText(parts.progress, `stage.${stage}`);
    } else if (hasText(`verdict.${stage}`)) {
      const approved = stage === 'approved';
      this.#endRun();
      hideNote(parts.note);
      showNote(parts.outcome, approved ? 'good' : 'bad', `verdict.${stage}`, { detail: approved ? '' : detail });
      parts.done.hidden = !approved;
      parts.again.hidden = approved;
      this.#goTo('verdict');
      this.#reloadDevices();
    }
  }

  /** The verdict may have been lost with the stream, so this claims no failure, and a late frame still counts. */
  #stopWaiting() {
    showNote(this.#parts.note, 'warning', 'pair.silent');
    this.#goTo('paste');
    this.#reloadDevices();
  }

  #endRun() {
    clearTimeout(this.#run?.timer);
    this.#run = undefined;
  }

  #showCode(code) {
    this.#parts.code.textContent = code;
    this.#parts.code.hidden = !code;
    this.#parts.advice.hidden = !code;
  }

  #goTo(step) {
    const parts = this.#parts;
    this.#step = step;
    this.#root.hidden = false;
    this.#opener.hidden = true;
    for (const each of STEPS) parts[each].hidden = each !== step;
    for (const item of parts.steps.children) item.ariaCurrent = item.dataset.step === step ? 'step' : null;
    (parts[step].querySelector('textarea, button:not([hidden])') ?? parts[step]).focus();
  }

  #close() {
    this.#root.hidden = true;
    this.#opener.hidden = false;
    this.#opener.focus();
  }
}
