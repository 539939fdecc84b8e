/**
 * The first click of a double click can put another button under the pointer. That one must get neither the second
 * click nor the focus, where Enter would press it.
 */
export function ignoreStrayClicks() {
  let first = null;
  const sift = (event) => {
    const button = event.target.closest("button");
    if (event.detail <= 1) first = button;
    else if (button && button !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ["mousedown", "click"]) addEventListener(type, sift, { capture: true });
}
