// Draw each Mermaid block, and again when the theme changes.

const root = document.documentElement;
const blocks = [...document.querySelectorAll(".highlight-mermaid")];
const sources = blocks.map((block) => block.textContent);
// On a phone a diagram scrolls, since its labels would be too small. A laptop shows it whole.
const SMALLEST_SCALE = 0.7;
const LAPTOP_WIDTH = 640;

async function draw(mermaid, theme) {
  const fontFamily = getComputedStyle(document.body).fontFamily;
  const themeVariables = theme === "dark" ? { edgeLabelBackground: "#222" } : {};
  mermaid.initialize({ theme, themeVariables, fontFamily, securityLevel: "strict", startOnLoad: false });
  for (const [number, block] of blocks.entries()) {
    block.innerHTML = (await mermaid.render(`diagram-${theme}-${number}`, sources[number])).svg;
    const svg = block.querySelector("svg");
    svg.style.minWidth = `${Math.min(svg.viewBox.baseVal.width * SMALLEST_SCALE, LAPTOP_WIDTH)}px`;
    block.tabIndex = 0;
    block.dataset.theme = theme;
  }
}

const widths = new ResizeObserver(() => {
  for (const block of blocks) block.classList.toggle("scrolls", block.scrollWidth > block.clientWidth);
});

if (blocks.length) {
  blocks.forEach((block) => widths.observe(block));
  const { importMermaid } = await import("../mermaid/loader.js");
  const mermaid = (await importMermaid()).default;
  let drawing = Promise.resolve();
  const redraw = () => {
    const theme = root.classList.contains("dark") ? "dark" : "default";
    drawing = drawing.then(() => theme === blocks[0].dataset.theme || draw(mermaid, theme));
  };
  new MutationObserver(redraw).observe(root, { attributeFilter: ["class"] });
  redraw();
}
