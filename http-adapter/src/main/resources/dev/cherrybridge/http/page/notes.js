// A message in the reader's language, above whatever detail the bridge gave.
import { hasText, setText } from './i18n.js';

/** `tone` is good, warning, bad or empty. */
export function showNote(note, tone, key, { values, detail } = {}) {
  const message = document.createElement('span');
  setText(message, key, values);
  note.replaceChildren(message);
  if (detail) note.append(Object.assign(document.createElement('small'), { textContent: detail, lang: 'en' }));
  note.className = `note ${tone}`;
  note.hidden = false;
}

export function showError(note, error) {
  const key = `error.${error.code}`;
  showNote(note, 'bad', hasText(key) ? key : 'error.other', { detail: error.message });
}

export function hideNote(note) {
  note.hidden = true;
}
