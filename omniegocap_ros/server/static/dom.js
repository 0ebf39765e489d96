// Typed access to the elements of index.html and the colours of style.css.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} elementClass
 */
export function getElement(id, elementClass) {
  const element = document.getElementById(id);
  if (!(element instanceof elementClass)) throw new TypeError(`#${id} is not an ${elementClass.name}.`);
  return element;
}

/** @param {string} name A custom property of style.css, without its dashes. */
export function getColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * @param {"status" | "notice"} id
 * @param {string} text
 */
export function showText(id, text) {
  const element = getElement(id, HTMLParagraphElement);
  if (element.textContent !== text) element.textContent = text;
}
