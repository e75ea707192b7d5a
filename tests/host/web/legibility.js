// What would stop a guest reading `within`: a word that is split, cut off, covered or too small.
({ within, leastPixels }) => {
  const SLACK = 1.5; // pixels
  const PICTURES = "img, .avatar, .countdown, .light, .strike, .marks .icon";
  const root = document.querySelector(within);
  const problems = new Set();
  const isForScreenReaders = (box) =>
    box && (getComputedStyle(box).clipPath !== "none" || isForScreenReaders(box.parentElement));
  const isSeen = (element) => element.checkVisibility({ opacityProperty: true }) && !isForScreenReaders(element);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const overlap = (a, b) => shared(a, b, "left", "right") > SLACK && shared(a, b, "top", "bottom") > SLACK;

  function isCut(element, ink) {
    for (let box = element; box; box = box.parentElement) {
      const [style, edge] = [getComputedStyle(box), box.getBoundingClientRect()];
      const isArea = box.parentElement === root || box.matches(".player");
      if (style.overflowY === "auto") return ink.left < edge.left - SLACK || ink.right > edge.right + SLACK;
      if (box === document.body) return false;
      const across = ink.left < edge.left - SLACK || ink.right > edge.right + SLACK;
      const down = ink.top < edge.top - SLACK || ink.bottom > edge.bottom + SLACK;
      if (across && (isArea || style.overflowX !== "visible")) return true;
      if (down && (isArea || style.overflowY !== "visible")) return true;
    }
  }

  const words = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (!isSeen(element)) continue;
    const pixels = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    for (const { 0: word, index } of node.data.matchAll(/[^\s-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      // WebKit adds an empty box at the end of the line before.
      const lines = [...range.getClientRects()].filter((line) => line.width > 0);
      if (new Set(lines.map((line) => Math.round(line.top))).size > 1) {
        problems.add(`split: ${word}`);
        continue;
      }
      // A line's box is taller than its letters.
      const { left, right, top, bottom } = lines.length === 1 ? lines[0] : range.getBoundingClientRect();
      const ink = { left, right, top: top + pixels / 4, bottom: bottom - pixels / 5 };
      if (pixels < leastPixels && !element.closest(".avatar")) problems.add(`small: ${word} at ${pixels.toFixed(1)} px`);
      if (isCut(element, ink)) problems.add(`cut: ${word}`);
      words.push({ word, element, ink });
    }
  }

  const pictures = [...root.querySelectorAll(PICTURES)].filter(isSeen);
  words.forEach(({ word, element, ink }, at) => {
    for (const other of words.slice(at + 1)) {
      if (overlap(ink, other.ink)) problems.add(`overlap: ${word} and ${other.word}`);
    }
    for (const picture of pictures.filter((each) => !each.contains(element))) {
      if (overlap(ink, picture.getBoundingClientRect())) problems.add(`overlap: ${word} and a picture`);
    }
  });
  return [...problems];
};
