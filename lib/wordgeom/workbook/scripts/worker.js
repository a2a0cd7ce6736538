// Runs Python away from the page's thread. It has no network: the page hands it every file.

let files = {};
let started;

async function unpack(base64) {
  const text = !Uint8Array.fromBase64 && atob(base64);
  const bytes = text ? new Uint8Array(text.length) : Uint8Array.fromBase64(base64);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function load(name) {
  const blob = new Blob([await files[name]], { type: "text/javascript" });
  return import(URL.createObjectURL(blob));
}

// The layout is that of runtime.archive.
function install(FS, archive, folder) {
  let at = archive.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
    FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${folder}/${name}`, archive.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start() {
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(await files[name], { headers: { "Content-Type": type } });
  };
  const [loader, module] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const pyodide = await loader.loadPyodide({
    indexURL: "file:///runtime/",
    createPyodideModule: module.default,
    env: { PYTHONPATH: "/packages", PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(FS) {
      FS.mkdir("/files");
      for (const name of ["numpy", "library"]) install(FS, await files[name], "/packages");
    },
  });
  files = {};
  const host = pyodide.runPython('from wordgeom.workbook.live.host import Host; Host("/files")');
  return { FS: pyodide.FS, answer: (request) => host.answer(request) };
}

onmessage = async ({ data: { runtime, given = {}, request } }) => {
  try {
    if (runtime) {
      for (const name in runtime) files[name] = unpack(runtime[name]);
      started = start();
      return;
    }
    const contents = await Promise.all(Object.values(given).map(unpack));
    const { FS, answer } = await started;
    Object.keys(given).forEach((name, i) => {
      FS.writeFile(`/files/${name}`, contents[i], { canOwn: true });
    });
    postMessage(JSON.parse(answer(JSON.stringify(request))));
  } catch (error) {
    postMessage({ error: String(error?.message ?? error) });
  }
};
