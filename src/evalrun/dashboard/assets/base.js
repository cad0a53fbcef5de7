// The scripts are joined in the order of their names, so the others can use what this one defines.
"use strict";

const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Unfolds all that hides the element that the address points to.
function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  let folded;
  while ((folded = target?.closest("details:not([open])"))) {
    folded.open = true;
    target.scrollIntoView();
  }
}
addEventListener("hashchange", openTarget);
openTarget();

for (const grid of document.querySelectorAll(".newest")) grid.scrollLeft = grid.scrollWidth;
