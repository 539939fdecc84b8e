export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so no text can become markup. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick, more) => make("button", { type: "button", onclick, ...more }, label);

export const bullets = (lines) => lines.length && make("ul", {}, ...lines.map((line) => make("li", {}, line)));

/** A handler that shows its failure in the element with this id. */
export function reporting(id, action) {
  return async (event) => {
    event?.preventDefault();
    byId(id).textContent = "";
    try {
      await action(event);
    } catch (error) {
      byId(id).textContent = error.message;
    }
  };
}
