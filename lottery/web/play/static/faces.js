// A face is how an outcome looks: {id, name, image, symbol}.

import { h } from "./dom.js";
import { t } from "./words.js";

const SYMBOLS = ["cup", "gem", "ticket", "gift", "star"];
const SVG = "http://www.w3.org/2000/svg";

export const missFace = { id: null, name: t("miss"), symbol: "clover" };

/** Returns the face of a prize, which need not be among the campaign's. */
export function faceOf({ id, name }, prizes) {
  const index = prizes.findIndex((prize) => prize.id === id);
  return { id, name, image: prizes[index]?.image, symbol: SYMBOLS[index % SYMBOLS.length] ?? "gift" };
}

/** Makes a face's picture: its image, or its symbol if it has none that loads. */
export function picture({ image, symbol }) {
  const icon = document.createElementNS(SVG, "svg");
  icon.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${symbol}`);
  const img = image && h("img", { alt: "", loading: "lazy", draggable: false, onerror: () => img.replaceWith(icon), src: image });
  return h("span", { className: "picture", ariaHidden: "true" }, img || icon);
}

export const portrait = (face) => [picture(face), h("span", { className: "name", dir: "auto" }, face.name)];
