// Building the page. Text only ever enters it as text nodes.

export const $ = (selector) => document.querySelector(selector);

export const settings = JSON.parse($("#settings").textContent);

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Makes an element. Children that are empty or false are left out. */
export function h(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** Sets a text only if it differs, since a screen reader announces every change. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Wraps a function that renders, so that a refresh with nothing new disturbs no focus or selection. */
export function whenChanged(render) {
  let last;
  return (...values) => {
    const next = JSON.stringify(values);
    if (next !== last) render(...values);
    last = next;
  };
}

/** Plays an animation and keeps its last frame. With reduced motion it goes straight there. */
export async function animate(element, frames, options) {
  const animation = element.animate(frames, { fill: "forwards", ...options });
  if (calm()) animation.finish();
  await animation.finished;
}

export function stopAnimations(element) {
  for (const animation of element.getAnimations({ subtree: true })) {
    if (!(animation instanceof CSSAnimation)) animation.cancel();
  }
}
