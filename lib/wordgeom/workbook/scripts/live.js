// The page's host for explorers: it starts Python, passes events, and keeps state in the address.

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json",
  "python_stdlib.zip", "numpy", "library"];

// A single page holds its files. A site has a script for each, which calls wordgeomFile.
const arrived = {};
window.wordgeomFile = (name, base64) => (arrived[name] = base64);

async function readFile(name) {
  const inside = document.getElementById(`file-${name}`);
  if (inside) return inside.textContent;
  const script = make("script", { src: `live/${name}.js?${document.body.dataset.version}` });
  await new Promise((resolve) => document.head.append(Object.assign(script, { onload: resolve, onerror: resolve })));
  script.remove();
  const content = arrived[name];
  delete arrived[name];
  if (!content) throw new Error(`The file live/${name}.js is missing. Unzip the whole folder, and keep it together.`);
  return content;
}

const readFiles = async (names) =>
  Object.fromEntries(await Promise.all(names.map(async (name) => [name, await readFile(name)])));

// Returns `ask(request, names)`, which hands over those files, and any more that Python wants.
function startPython() {
  const source = document.getElementById("worker").textContent;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  const broken = new Promise((_, reject) => (worker.onerror = () => reject(new Error("This browser could not start it."))));
  const started = readFiles(RUNTIME).then((runtime) => worker.postMessage({ runtime }));
  const handed = new Set();
  let last = Promise.resolve();

  async function ask(request, names) {
    await started;
    const given = await readFiles(names.filter((name) => !handed.has(name)));
    worker.postMessage({ request, given });
    const { data } = await Promise.race([broken, new Promise((resolve) => (worker.onmessage = resolve))]);
    if (data.error) throw new Error(data.error.trim().split("\n").at(-1), { cause: data.error });
    for (const name in given) handed.add(name);
    return data.state ?? ask(request, data.needs);
  }
  return (request, names = []) => (last = last.catch(() => {}).then(() => ask(request, names)));
}

const inAddress = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

function enliven(root, ask) {
  const saved = JSON.parse(root.dataset.live);
  const status = root.querySelector(".status");
  const [hint, rows, message, canvas, words] = ["hint", "rows", "message", "canvas", "words"].map(
    (part) => make("div", { className: `wg-${part}` }));
  const body = make("div", { className: `wg-explorer wg-${saved.kind}` }, hint, rows, message, canvas, words);
  const copy = make("button", { onclick: copyLink }, "Copy link");
  const reset = make("button", { onclick: () => open("{}") }, "Reset");
  const picture = mount(canvas, send);
  const controls = {};
  const unsent = new Map(); // each control's latest value: older ones are dropped, never queued
  let sending = null; // the control's event that is under way
  let written = null; // what differs from the saved values, as the address has it
  let writing;
  message.role = "status";

  function show(state, answered) {
    if (!rows.firstChild) {
      hint.append(make("b", {}, "Try this. "), state.hint);
      for (const row of state.rows) {
        const made = row.map((control) => (controls[control.name] = makeControl(control, set)).element);
        rows.append(make("div", { className: "wg-row" }, ...made));
      }
    }
    for (const control of state.rows.flat()) {
      const ahead = unsent.has(control.name) || (sending !== answered && sending?.name === control.name);
      const value = ahead ? undefined : state.values[control.name];
      controls[control.name].update(control, control.name === state.blamed, value);
    }
    message.textContent = state.message;
    words.innerHTML = state.words;
    picture.show(state);
    const changed = Object.entries(state.values).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved.values[name]));
    written = JSON.stringify(Object.fromEntries(changed));
    clearTimeout(writing); // browsers limit how often the address may change
    writing = setTimeout(writeAddress, 120);
  }

  function writeAddress() {
    const states = inAddress();
    writing = null;
    if (written === (states.get(root.id) ?? "{}")) return;
    if (written === "{}") states.delete(root.id);
    else states.set(root.id, written);
    history.replaceState(null, "", `#${states.size ? states : root.id}`);
  }

  async function copyLink() {
    const link = new URL(`#${new URLSearchParams({ [root.id]: written })}`, location).href;
    await navigator.clipboard?.writeText(link).then(() => (copy.textContent = "Copied"), () => {});
    if (copy.textContent !== "Copied") prompt("A link to this example", link);
    setTimeout(() => (copy.textContent = "Copy link"), 1500);
  }

  async function send(event) {
    const slow = setTimeout(() => {
      message.textContent = "Loading and working…";
      canvas.classList.add("wg-stale");
    }, 400);
    root.ariaBusy = true;
    try {
      show(await ask({ explorer: root.id, event }), event);
    } catch (error) {
      console.error(error.cause ?? error);
      message.textContent = error.message;
      words.replaceChildren();
      canvas.classList.add("wg-stale");
    }
    clearTimeout(slow);
    root.ariaBusy = unsent.size > 0;
  }

  async function set(name, value) {
    unsent.set(name, value);
    if (sending) return;
    for (const [name, value] of unsent) {
      unsent.delete(name);
      await send((sending = { type: "set", name, value }));
    }
    sending = null;
  }

  async function open(changes, complaint = "") {
    try {
      const values = { ...saved.values, ...JSON.parse(changes) };
      show(await ask({ explorer: root.id, open: { ...saved, values } }, saved.first));
    } catch (error) {
      if (changes !== "{}") return open("{}", "The link is damaged, so this is the saved example.");
      console.error(error.cause ?? error);
      status.textContent = `This is a still: Python did not start. ${error.message}`;
      root.dataset.state = "failed";
      return;
    }
    if (complaint) message.textContent = complaint;
    root.querySelector(".wg-still")?.replaceWith(body);
    status.replaceChildren(make("span", {}, `Live: Python is running in this page. ${saved.note}`), copy, reset);
    root.dataset.state = "live";
  }

  function follow() {
    const changes = inAddress().get(root.id);
    if (inAddress().keys().next().value === root.id) root.scrollIntoView();
    if (written === null || (changes && changes !== written)) open(changes ?? "{}");
  }

  status.textContent = "Starting Python in this page. In a moment you can try this yourself…";
  root.dataset.state = "starting";
  addEventListener("hashchange", follow);
  follow();
}

const explorers = document.querySelectorAll(".explorer[data-live]");
if (explorers.length) {
  const ask = startPython();
  for (const root of explorers) enliven(root, ask);
}
