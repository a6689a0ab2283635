// Panels change their elements in place, so a live update never takes the focus or breaks off typing.
// Text only ever goes through textContent.
import { setText, translate } from './i18n.js';

export const byId = (id) => document.getElementById(id);

/** The elements below `root` by their data-part, leaving out those of a nested section. */
export function partsOf(root) {
  const own = [...root.querySelectorAll('[data-part]')].filter((part) => part.closest('section') === root.closest('section'));
  return Object.fromEntries(own.map((part) => [part.dataset.part, part]));
}

export function fromTemplate(id) {
  const element = document.importNode(byId(id).content.firstElementChild, true);
  translate(element);
  return { element, parts: partsOf(element) };
}

export function onSubmit(form, action) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}

/** Shows a light with its meaning in words. `tone` is good, warning, bad or empty. */
export function setStatus(element, tone, key) {
  element.className = `status ${tone}`;
  setText(element, key);
}

/** Keeps one view, an object with `element` and `update(item)`, for each item of a list. */
export class KeyedList {
  #parent;
  #keyOf;
  #createView;
  #views = new Map();

  constructor(parent, keyOf, createView) {
    this.#parent = parent;
    this.#keyOf = keyOf;
    this.#createView = createView;
  }

  show(items) {
    const keys = new Set(items.map(this.#keyOf));
    for (const [key, view] of this.#views) {
      if (!keys.has(key)) {
        view.element.remove();
        this.#views.delete(key);
      }
    }
    items.forEach((item, index) => {
      const key = this.#keyOf(item);
      if (!this.#views.has(key)) this.#views.set(key, this.#createView(item));
      const view = this.#views.get(key);
      view.update(item);
      const occupant = this.#parent.children[index] ?? null;
      if (occupant !== view.element) this.#parent.insertBefore(view.element, occupant);
    });
  }
}
