// Read [[TeX, is display], ...] and print their HTML: SVG to see, and MathML to hear and copy.
// Given MathJax's folder.
const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));

require(`${process.argv[2]}/es5/node-main.js`)
  .init({
    loader: { load: ["input/tex-full", "output/svg", "a11y/assistive-mml"] },
    svg: { fontCache: "none" },
    startup: { typeset: false },
  })
  .then(async (MathJax) => {
    const set = [];
    for (const [tex, display] of formulas) {
      const node = await MathJax.tex2svgPromise(tex, { display }).catch(() => null);
      set.push(node && MathJax.startup.adaptor.outerHTML(node));
    }
    process.stdout.write(JSON.stringify(set));
  });
