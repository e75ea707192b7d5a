// Nobody can scroll a television, so text shrinks until it fits.

const STEP = 0.05;
/** The smallest text that can be read from across a room. The styles have it as `--least`. */
const LEAST_REM = 1.4;
/** How far a name shrinks to stay on one line. Past that it wraps between its words, as a paragraph does at once. */
const ONE_LINE_SCALE = 0.6;
const TWO_LINES_EM = 1.8;

export const isTooTall = (element) => element.scrollHeight > element.clientHeight + 1;

const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

/** Lowers the element's `--fit`, by which its styles scale, until it is not too tall or `least` is reached. */
export function fit(element, least) {
  for (let scale = 1; scale > least - STEP / 2; scale -= STEP) {
    element.style.setProperty("--fit", scale);
    element.querySelectorAll(".whole").forEach(keepWhole);
    if (!isTooTall(element)) return;
  }
}

/** Shrinks a name until none of its words is too wide. Its style forbids a break inside a word. */
function keepWhole(name) {
  name.style.fontSize = "";
  const [full, least] = [sizeOf(name), LEAST_REM * sizeOf(document.documentElement)];
  const isTooWide = () => name.scrollWidth > name.clientWidth;
  const wrapsAt = name.matches("p") ? full : full * ONE_LINE_SCALE;
  const wrapsTooSoon = (size) => size > wrapsAt && name.offsetHeight > size * TWO_LINES_EM;
  for (let size = full; size > least && (isTooWide() || wrapsTooSoon(size)); ) {
    size = Math.max(least, size * (1 - STEP));
    name.style.fontSize = `${size}px`;
  }
}
