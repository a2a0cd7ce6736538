
// The anywidget round the picture. This follows picture.js, in one module.

// Keys pressed in an explorer are its own, but for the one that saves the notebook.
function keepKeys(event) {
  const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
  event.target.closest?.(".wg-explorer")?.toggleAttribute("data-lm-suppress-shortcuts", !saving);
}

// JupyterLab forgets the kernel's hold on an output when the notebook is closed or reloaded.
function replaceStill(notebook, { widget, data }) {
  for (const { outputs } of notebook?.cells ?? []) {
    for (let i = 1; i < (outputs?.length ?? 0); i++) {
      const before = outputs.get(i - 1).data["application/vnd.jupyter.widget-view+json"];
      if (before?.model_id !== widget) continue;
      outputs.set(i, { output_type: "display_data", data, metadata: {} });
    }
  }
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
    model.on("msg:custom", (still) => replaceStill(model.widget_manager?.context?.model, still));
    model.send({ type: "rendered" });
    show();
    window.addEventListener("keydown", keepKeys, true);
    return () => window.removeEventListener("keydown", keepKeys, true);
  },
};
