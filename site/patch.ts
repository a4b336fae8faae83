// Makes the document match the HTML that Go has drawn. This runs for every
// node, so it stays in JavaScript: a call into Go for each would be slow.
import { Idiomorph } from "idiomorph";

/** The field whose text the visitor has changed, and that Go has not been told of yet. */
let draft: EventTarget | null = null;
document.addEventListener("input", ({ target }) => {
  draft = target instanceof Element && !target.hasAttribute("data-on-input") ? target : null;
}, true);
document.addEventListener("change", () => (draft = null), true);

const keyOf = (node: Node): string | undefined => (node instanceof HTMLElement ? node.dataset.keep : undefined);

const fields = "input, option, textarea";

/** Most of a page is as it was, and the browser tells that quickest. Not so for a field, whose state is not in its markup. */
const isUnchanged = (old: Node, next: Node): boolean =>
  old instanceof Element && old.isEqualNode(next) && !old.matches(fields) && !old.querySelector(fields);

const isKept = (old: Node, next: Node): boolean => keyOf(old) !== undefined && keyOf(old) === keyOf(next);

const callbacks = {
  beforeNodeMorphed: (old: Node, next: Node): boolean => !isKept(old, next) && !isUnchanged(old, next),
  beforeNodeRemoved(node: Node): boolean {
    if (node instanceof HTMLDialogElement) node.close(); // which gives the focus back
    return true;
  },
  // Whether a <details> or a <dialog> is open is the browser's to say.
  beforeAttributeUpdated: (name: string, element: Element): boolean => name !== "open" && !(name === "value" && element === draft),
};

/** The key that each scrolling box last followed. */
const followed = new WeakMap<Element, string | undefined>();

function follow(element: HTMLElement): void {
  const box = element.closest(".scroll");
  if (!box || followed.get(box) === element.dataset.follow) return;
  followed.set(box, element.dataset.follow);
  const offset = element.getBoundingClientRect().top - box.getBoundingClientRect().top;
  box.scrollTop += offset - (box.clientHeight - element.offsetHeight) / 2;
}

/** The key with which each element last took the focus. */
const focused = new WeakMap<Element, string | undefined>();

function focus(element: HTMLElement): void {
  if (focused.get(element) === element.dataset.focus) return;
  focused.set(element, element.dataset.focus);
  element.focus();
}

export function patch(root: HTMLElement, html: string): void {
  Idiomorph.morph(root, html, { morphStyle: "innerHTML", callbacks });
  root.querySelectorAll<HTMLDialogElement>("dialog:not([open])").forEach((dialog) => dialog.showModal());
  root.querySelectorAll<HTMLElement>("[data-follow]").forEach(follow);
  root.querySelectorAll<HTMLElement>("[data-focus]").forEach(focus);
}
