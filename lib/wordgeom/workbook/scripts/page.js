// Comforts that a page can do without: it is whole with scripts off.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The choice to hide code follows the reader from page to page, where the browser allows.
const hideCode = document.getElementById("hide-code");
try {
  hideCode.checked = localStorage.wordgeomHideCode === "true";
  hideCode.onchange = () => (localStorage.wordgeomHideCode = hideCode.checked);
} catch {}

const contents = document.querySelector(".contents");
addEventListener("click", ({ target }) => {
  if (contents && !target.closest(".contents summary")) contents.open = false;
});

const enlarged = make("dialog", { className: "enlarged", onclick: () => enlarged.close() });
document.body.append(enlarged);
for (const image of document.querySelectorAll("main img:not(a img, .explorer img)")) {
  image.tabIndex = 0;
  image.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), image.click());
  image.onclick = () => {
    const { src, alt, className } = image;
    enlarged.replaceChildren(make("button", {}, "Close"), make("img", { src, alt, className }));
    enlarged.showModal();
  };
}
