// Building the page. A string only ever becomes a text node, so a draft cannot become markup.

export const byId = (id) => document.getElementById(id);

/** An attribute named `onclick` or the like is a listener. Children that are false, null or empty are left out. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
}

/** Unlike `disabled`, this leaves the focus on a button that has just been used up. */
export function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const shortened = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);
