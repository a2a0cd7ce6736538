// An explorer's controls as HTML, from their description in explore/scene.py.

// `set(name, value)` is called when the reader moves one. Returns the label and `update`.
function makeControl({ name, kind, label, width }, set) {
  const tag = { area: "textarea", choice: "select", button: "button" }[kind] ?? "input";
  const type = { steps: "range", slider: "range", check: "checkbox", number: "number" }[kind];
  const input = make(tag, { ...(type && { type }), name, spellcheck: false, autocapitalize: "off" });
  const readout = make("output", { ariaHidden: true });
  const element = make("div", { className: `wg-control wg-${kind}-control` });
  element.style.flexBasis = `${0.9 * width}px`;
  let options = [];
  let listed = "";

  if (kind === "button") {
    input.append(label);
    element.append(input);
    input.onclick = () => set(name, true);
  } else {
    input.id = `control-${makeControl.count++}`;
    element.append(make("label", { htmlFor: input.id }, label), input);
    if (type === "range") element.append(readout);
    if (kind === "number") input.step = "any";
    input.oninput = () => {
      if (type === "range") readout.value = kind === "steps" ? options[input.value][0] : input.value;
      if (kind === "check") set(name, input.checked);
      else if (kind === "choice") set(name, options[input.selectedIndex][1]);
      else if (kind === "steps") set(name, options[input.value][1]);
      else set(name, type ? input.valueAsNumber : input.value); // NaN goes as null, and is refused
    };
  }

  // While the reader's next change is on its way, `value` is stale, and is not given.
  function update(control, blamed, value) {
    options = control.options;
    input.disabled = control.disabled;
    input.ariaInvalid = blamed;
    if (kind === "area") input.rows = control.rows;
    if (control.placeholder) input.placeholder = control.placeholder;
    if (kind === "slider") [input.min, input.max, input.step] = control.range;
    if (kind === "steps") input.max = options.length - 1;
    if (kind === "choice" && listed !== (listed = JSON.stringify(options))) {
      input.replaceChildren(...options.map(([text]) => new Option(text)));
    }
    if (value === undefined) return;
    const chosen = options.findIndex(([, option]) => option === value);
    if (kind === "check") input.checked = value;
    else if (kind === "choice") input.selectedIndex = chosen;
    else if (kind === "steps") input.value = chosen;
    else if (kind === "number" ? value !== null && input.valueAsNumber !== value : input.value !== value) {
      input.value = value;
    }
    if (type === "range") readout.value = input.ariaValueText = options[chosen]?.[0] ?? value;
  }
  return { element, update };
}
makeControl.count = 0;
