
// The anywidget round the picture. This follows picture.js, in one module.

// Keys pressed in an explorer are its own, but for the one that saves the notebook.
function keepKeys(event) {
  const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
  event.target.closest?.(".wg-explorer")?.toggleAttribute("data-lm-suppress-shortcuts", !saving);
}

export default {
  render({ model, el }) {
    let awaited = null;
    const picture = mount(el, (event) => {
      const id = Math.random().toString(36);
      model.send({ ...event, id });
      return new Promise((resolve) => (awaited = { id, resolve }));
    });
    const show = () => picture.show({ picture: model.get("value"), stale: model.get("stale") });
    model.on("change:value", show);
    model.on("change:stale", show);
    model.on("change:answered", () => model.get("answered") === awaited?.id && awaited.resolve());
    show();
    window.addEventListener("keydown", keepKeys, true);
    return () => window.removeEventListener("keydown", keepKeys, true);
  },
};
